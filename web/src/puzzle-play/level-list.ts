import { byId, element } from "../shared/dom";
import { bandOf, type Level } from "../shared/levels";
import type { Progress } from "./progress";

export function tally(levels: Level[], progress: Progress): string {
  const solved = levels.filter((_, index) => progress.of(index).solved).length;
  return solved === levels.length && solved > 1
    ? "Every level is solved. Well done!"
    : `${solved} of ${levels.length} solved`;
}

export function showLevels(
  levels: Level[],
  progress: Progress,
  open: (index: number) => void,
): void {
  const dialog = byId<HTMLDialogElement>("list");
  const tiles = levels.map((level, index) => {
    const { solved } = progress.of(index);
    return element(
      "button",
      {
        className: solved ? "solved" : "",
        ariaLabel: `Level ${index + 1}${solved ? ", solved" : ""}`,
        ariaCurrent: index === progress.current ? "true" : null,
        onclick: () => {
          dialog.close();
          open(index);
        },
      },
      element("b", {}, String(index + 1)),
      element("small", {}, bandOf(level) ?? `${level.width}×${level.height}`),
    );
  });
  byId("tally").textContent = tally(levels, progress);
  byId("tiles").replaceChildren(...tiles);
  dialog.showModal();
  tiles[progress.current].focus();
}
