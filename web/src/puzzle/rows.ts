/** What the list of the pack and the list of drafts have in common. */
import { element } from "../shared/dom";
import { bandOf, type Level } from "../shared/levels";
import { counted } from "../shared/words";
import { thumbnail } from "./drawing";
import type { Entry } from "./entries";
import { lookAt } from "./work";

const thumbnails = new WeakMap<Level, SVGSVGElement>();

/** The button that puts an entry on the board. */
export function entryButton(entry: Entry, name: string, ...lines: (Node | string)[]): HTMLElement {
  const picture = thumbnails.get(entry.level) ?? thumbnail(entry.level);
  thumbnails.set(entry.level, picture);
  return element(
    "button",
    { className: "quiet entry", ariaLabel: `Edit ${name}`, onclick: () => lookAt(entry) },
    picture.cloneNode(true),
    element("span", {}, ...lines),
  );
}

export function factsOf(level: Level): HTMLElement {
  const kind = bandOf(level) ?? counted(level.pieces.length, "block");
  return element("small", { className: "faint" }, `${level.width}×${level.height} · ${kind}`);
}

export function tool(sign: string, ariaLabel: string, onclick: () => void, disabled = false) {
  const properties = { className: "quiet", ariaLabel, title: ariaLabel, onclick, disabled };
  return element("button", properties, sign);
}

/** The rows are new, so the keyboard gets its place back. */
export function replaceRows(list: HTMLElement, rows: HTMLElement[]): void {
  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
  list.replaceChildren(...rows);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}
