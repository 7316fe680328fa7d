/** The proof's verdict, a button for each kind of feature, and the links into the game. */
import { byId, element } from "../shared/dom";
import { type Place, placeButtons } from "../shared/places";
import { inWords } from "../shared/words";
import type { Cell } from "../voxel";
import type { Proof, Verdict } from "./answers";

const FAILURES_SHOWN = 8;

export function showVerdict(text: string, tone = "", ...details: (Node | string)[]): void {
  Object.assign(byId("verdict"), { textContent: text, className: `badge ${tone}` });
  byId("proof").replaceChildren(...details);
}

export function showProof(proof: Proof, visit: (cell: Cell, label: string) => void): void {
  const { ok, places, route, goal, failures } = proof;
  if (ok) {
    const walk = `The ${inWords(goal).toLowerCase()} is ${route.length - 1} moves from the entrance.`;
    showVerdict("Playable", "good", `All ${places} places are reached. ${walk}`);
    return;
  }
  const listed = failuresInWords(proof).map((text, index) => {
    if (index === FAILURES_SHOWN) return text;
    const { cell, place } = failures[index];
    return element("button", { className: "problem", onclick: () => visit(cell, place) }, text);
  });
  showVerdict("Fails", "bad", ...listed);
}

/** A line for each of the first failures, and one for all the rest. */
export function failuresInWords({ failures }: Verdict): string[] {
  const lines = failures.slice(0, FAILURES_SHOWN).map((each) => `${each.place}: ${each.problem}`);
  const hidden = failures.length - lines.length;
  return hidden ? [...lines, `And ${hidden} more.`] : lines;
}

/** `game` is the address at which this tomb is played. */
export function showFeatures(places: Place[], game: string, visit: (place: Place) => void): void {
  const buttons = placeButtons(places, (place) => {
    const href = `${game}&at=${places.indexOf(place)}`;
    Object.assign(byId("walk-here"), { href, hidden: false });
    visit(place);
  });
  byId("features").replaceChildren(...buttons);
}
