/** Playing levels in the real game, in a frame over the editor. */
import { call, messageOf } from "../shared/api";
import { byId } from "../shared/dom";
import type { Level } from "../shared/pieces";
import type { Report } from "./verdict";
import { complain } from "./words";
import { packOf, work } from "./work";

const dialog = byId<HTMLDialogElement>("trial");
const frame = byId<HTMLIFrameElement>("game");

export function startTrial(): void {
  byId("try").onclick = () => work.level && play([work.level], 0);
  byId("play").onclick = () => play(work.pack, work.index ?? 0);
  frame.onload = () => dialog.open && frame.focus();
  dialog.onclose = () => frame.removeAttribute("src");
}

async function play(levels: Level[], index: number): Promise<void> {
  complain("pack-problem");
  try {
    frame.src = `/puzzle/play?embedded&${await handOver(levels, index)}`;
    dialog.showModal();
  } catch (error) {
    complain("pack-problem", messageOf(error));
  }
}

/** Put the levels where the game finds them, and give the query that leads it there. */
async function handOver(levels: Level[], index: number): Promise<string> {
  try {
    localStorage.setItem("levelsmith.play", JSON.stringify(packOf(levels)));
    return `level=${index + 1}`;
  } catch {
    const body = { level: levels[0] };
    const code = levels.length === 1 && (await call<Report>("puzzles/verdict", body)).code;
    if (code) return `code=${code}`;
    throw new Error(
      "This browser's storage cannot hold the pack. Download it as the game instead.",
    );
  }
}
