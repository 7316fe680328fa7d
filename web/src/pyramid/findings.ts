/** The proof's verdict, and a button for each kind of feature. */
import { byId, element } from "../shared/dom";
import type { Cell } from "../voxel";
import type { Place, Proof } from "./answers";
import { inWords } from "./words";

const FAILURES_SHOWN = 8;

export function showVerdict(text: string, tone = "", ...details: (Node | string)[]): void {
  Object.assign(byId("verdict"), { textContent: text, className: `badge ${tone}` });
  byId("proof").replaceChildren(...details);
}

export function showProof(proof: Proof, visit: (cell: Cell) => void): void {
  const { ok, places, route, goal, failures } = proof;
  if (ok) {
    const walk = `The ${inWords(goal).toLowerCase()} is ${route.length - 1} moves from the entrance.`;
    showVerdict("Playable", "good", `All ${places} places are reached. ${walk}`);
    return;
  }
  const listed = failures.slice(0, FAILURES_SHOWN).map(({ place, problem, cell }) => {
    const properties = { className: "problem", onclick: () => visit(cell) };
    return element("button", properties, `${place}: ${problem}`);
  });
  const hidden = failures.length - listed.length;
  showVerdict("Fails", "bad", ...listed, hidden ? `And ${hidden} more.` : "");
}

/** Each press of a kind's button goes to its next instance. */
export function showFeatures(places: Place[], visit: (place: Place) => void): void {
  const kinds = new Map<string, Place[]>();
  for (const place of places) {
    const kind = place.room_kind ?? place.kind;
    if (!kinds.get(kind)?.push(place)) kinds.set(kind, [place]);
  }
  const buttons = [...kinds].map(([kind, instances]) => {
    let next = 0;
    const count = element("span", { className: "count" }, String(instances.length));
    const button = element("button", { type: "button" }, inWords(kind), " ", count);
    button.onclick = () => {
      for (const each of buttons) each.ariaCurrent = each === button ? "true" : null;
      count.textContent = `${next + 1}/${instances.length}`;
      visit(instances[next]);
      next = (next + 1) % instances.length;
    };
    return button;
  });
  byId("features").replaceChildren(...buttons);
}
