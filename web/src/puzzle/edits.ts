/** Edits to a level. Each gives a new one, so that the history can keep the old. */
import { type Cell, type Level, type Piece, WHOLE } from "../shared/levels";
import { colorOf, PALETTE } from "../shared/pieces";

/** The keys that make a piece a given, a spare, or a spare that is off the board. */
export const ROLES = ["fixed", "optional", "unused"] as const;
type Role = (typeof ROLES)[number];

/** The colour that a piece has, or that a new one past the last would get. */
export function brushColor(level: Level, index: number): string {
  if (level.pieces[index]) return colorOf(level.pieces[index], index);
  const used = new Set(level.pieces.map(colorOf));
  return PALETTE.find((color) => !used.has(color)) ?? PALETTE[index % PALETTE.length];
}

/** A seed, a grade and a proof say nothing of colours, so they stay. */
export function recolored(level: Level, index: number, color: string): Level {
  const { cells, fixed, optional, unused } = level.pieces[index];
  return { ...level, pieces: level.pieces.with(index, { cells, color, fixed, optional, unused }) };
}

/** Give a piece a role, or take it away. A given is no spare, and only a spare may be unused. */
export function toggled(level: Level, index: number, role: Role): Level {
  const { fixed, optional, unused, ...plain } = level.pieces[index];
  const piece: Piece = role === "unused" ? { ...plain, optional: true } : plain;
  if (!level.pieces[index][role]) piece[role] = true;
  return withPieces(level, level.pieces.with(index, piece));
}

/** Other pieces make another puzzle, which keeps its place in the campaign but no seed or claim. */
function withPieces(level: Level, pieces: Piece[]): Level {
  const { width, height, blocked, moves, chapter, teaches } = level;
  return { width, height, blocked, moves, chapter, teaches, pieces };
}

/**
 * Give some quarters of a cell to a piece, or to a new one past the last. A piece left with
 * nothing goes, so the painted piece's index comes back too. An unused spare is off the board,
 * so it neither paints nor is painted over.
 */
export function painted(level: Level, index: number, spot: Required<Cell>): [Level, number] {
  if (level.pieces[index]?.unused) return [level, index];
  const held = (cell: Cell) => cell.quarters ?? WHOLE;
  const isHere = (cell: Cell) => cell.x === spot.x && cell.y === spot.y;
  const heldHere = (cells: Cell[]) => cells.filter(isHere).reduce((sum, c) => sum | held(c), 0);
  const owns = (cells: Cell[], number: number) =>
    (heldHere(cells) & spot.quarters) === (number === index ? spot.quarters : 0);
  const pieces = level.pieces.map((piece, number) => ({ ...piece, color: colorOf(piece, number) }));
  pieces[index] ??= { cells: [], color: brushColor(level, index) };
  if (pieces.every(({ cells, unused }, number) => unused || owns(cells, number)))
    return [level, index];

  for (const [number, piece] of pieces.entries()) {
    // Any other keeps its very list of cells, by which the board knows not to draw it again.
    if (piece.unused || (number !== index && !piece.cells.some(isHere))) continue;
    const before = heldHere(piece.cells);
    const quarters = number === index ? before | spot.quarters : before & ~spot.quarters;
    // The first cell is the pivot, so a cell keeps its place in the list.
    const place = before ? piece.cells.findIndex(isHere) : piece.cells.length;
    piece.cells = piece.cells.filter((cell) => !isHere(cell));
    if (quarters) piece.cells.splice(place, 0, { ...spot, quarters });
  }
  const kept = pieces.filter((piece) => piece.cells.length);
  return [withPieces(level, kept), kept.indexOf(pieces[index])];
}
