/** A hint: from the studio's solver, or offline from the solution that the level stores. */

import { call } from "../shared/api";
import type { Cell, Level } from "../shared/levels";
import { cellsOf, footprint, type Placement, placementOn } from "./rules";

export type Hint =
  | { action: "place"; piece: number; cells: Cell[] }
  | { action: "remove"; piece: number }
  | { action: "none" | "unknown" };

export function solverHint(level: Level, down: Placement[]): Promise<Hint> {
  const placed = down.map((each) => ({ piece: each.piece, cells: cellsOf(level, each) }));
  return call("puzzles/hint", { level, placed });
}

/** Equal pieces are interchangeable: a piece lies right in any stored place of its shape. */
export function storedHint(level: Level, placed: Placement[]): Hint {
  const vacant = new Map(level.pieces.map(({ cells }) => [footprint(cells), cells]));
  const astray = placed.filter((each) => !vacant.delete(footprint(cellsOf(level, each)))).at(-1);
  if (astray) return { action: "remove", piece: astray.piece };
  const [cells] = [...vacant.values()].sort((one, other) => other.length - one.length);
  const piece = level.pieces.findIndex(
    (_, index) =>
      cells && placed.every((each) => each.piece !== index) && placementOn(level, index, cells),
  );
  return piece < 0 ? { action: "none" } : { action: "place", piece, cells };
}
