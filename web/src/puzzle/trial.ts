/** Playing levels in the real game, in a frame over the editor. */
import { byId, element } from "../shared/dom";
import { type Level, packOf } from "../shared/levels";
import { packIn } from "./entries";
import { placeInPack, work } from "./work";

const dialog = byId<HTMLDialogElement>("trial");

export function startTrial(): void {
  byId("try").onclick = () => work.level && play([work.level], 0);
  byId("play").onclick = () => {
    const levels = packIn(work).map(({ level }) => level);
    play(levels, Math.max(0, placeInPack()));
  };
}

/** Each trial has a frame of its own, since steering an old one fills the browser's history. */
function play(levels: Level[], index: number): void {
  const src = `/puzzle/play?embedded&level=${index + 1}`;
  const frame = element("iframe", { id: "game", title: "The game", src });
  frame.onload = () => frame.focus();
  dialog.append(Object.assign(frame, { levelsmithPack: packOf(levels) }));
  dialog.onclose = () => frame.remove();
  dialog.showModal();
}
