/** The proof's verdict with its failures, and a button for each kind of place. */
import { byId, element } from "../shared/dom";
import { type Place, placeButtons } from "../shared/places";
import { capitalized, inWords } from "../shared/words";
import type { Failure, Proof, Verdict } from "./answers";
import type { Mark } from "./marks";
import { playList, type Visit } from "./plays";

const FAILURES_SHOWN = 8;

export function showVerdict(text: string, tone = "", ...details: (Node | string)[]): void {
  Object.assign(byId("verdict"), { textContent: text, className: `badge ${tone}` });
  byId("proof").replaceChildren(...details);
}

/** `chosen` hears of a failure when it, or a step of its play, is pressed. */
export function showProof(
  proof: Proof,
  marks: Mark[],
  visit: Visit,
  chosen: (failure: Failure) => void,
): void {
  const { ok, places, route, goal, failures } = proof;
  if (ok) {
    const walk = `The ${inWords(goal).toLowerCase()} is ${route.length - 1} moves from the entrance.`;
    showVerdict("Playable", "good", `All ${places} places are reached. ${walk}`);
    return;
  }
  const cards = failures.slice(0, FAILURES_SHOWN).map((failure, index) => {
    const card = element("div", { className: "problem failure" });
    const choose: Visit = (cell, label) => {
      for (const each of cards) each.ariaCurrent = each === card ? "true" : null;
      chosen(failure);
      visit(cell, label);
    };
    const onclick = () => choose(failure.cell, capitalized(failure.place));
    card.append(element("button", { type: "button", onclick }, failureInWords(failure)));
    if (!failure.play.length) return card;
    // One shut gate keeps many places from being reached, and one play shows them all.
    const isRepeat = JSON.stringify(failure.play) === JSON.stringify(failures[index - 1]?.play);
    const repeat = element("p", { className: "faint" }, "The same play shows it.");
    card.append(isRepeat ? repeat : playList(failure.play, marks, choose));
    return card;
  });
  showVerdict("Fails", "bad", ...cards, ...failuresInWords(proof).slice(FAILURES_SHOWN));
}

function failureInWords({ place, problem }: Failure): string {
  return `${place}: ${problem}`.replace(/^(the|near) /, capitalized);
}

/** A line for each of the first failures, and one for all the rest. */
export function failuresInWords({ failures }: Verdict): string[] {
  const lines = failures.slice(0, FAILURES_SHOWN).map(failureInWords);
  const hidden = failures.length - lines.length;
  return hidden ? [...lines, `And ${hidden} more.`] : lines;
}

/** `game` is the address at which this level is played, if it can be. */
export function showFeatures(
  places: Place[],
  game: string | undefined,
  visit: (place: Place) => void,
): void {
  const buttons = placeButtons(places, (place) => {
    const href = `${game}&at=${places.indexOf(place)}`;
    Object.assign(byId("walk-here"), { href, hidden: !game });
    visit(place);
  });
  byId("features").replaceChildren(...buttons);
}
