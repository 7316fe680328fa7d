/** How a piece is drawn in SVG. One unit is one cell. */
import { svg } from "./dom";
import { type Cell, type Level, type Piece, type Point, WHOLE } from "./levels";

export const PALETTE = [
  "#e4572e",
  "#2f7fe0",
  "#ffd23f",
  "#23a565",
  "#8a4fd3",
  "#5fd9e8",
  "#ff9fc6",
  "#b4e05a",
  "#b81f62",
  "#96602f",
  "#16697a",
  "#b9b4fa",
];

const TILE = 1 / 3;
// Paths on a tile of side 1, as on the printed sheets. A path of no length is a dot.
const PATTERNS: [path: string, stroke: number][] = [
  ["", 0],
  ["M-1 1.5 1.5-1M-.5 2 2-.5", 0.13],
  ["M.5.5h0", 0.4],
  ["M-1 .5H2", 0.13],
  ["M.24.5a.26.26 0 1 0 .52 0 .26.26 0 1 0-.52 0", 0.13],
  ["M.5-1V2", 0.13],
  ["M-1 1.5 1.5-1M-.5 2 2-.5M-1-.5 1.5 2M-.5-1 2 1.5", 0.13],
  ["M.28.5H.72M.5.28V.72", 0.13],
  ["M-1-.5 1.5 2M-.5-1 2 1.5", 0.13],
  ["M-.5 1.2.5.3l1 .9", 0.13],
  ["M-1 .5H2M.5-1V2", 0.13],
  ["M.25.25h0M.75.25h0M.25.75h0M.75.75h0", 0.2],
];
// Clockwise from the top left, so side `s` runs from corner `s` to the next.
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
let patternsMade = 0;

/** The sides, clockwise from north as 0, whose quarters the cell holds. */
function sidesOf(cell: Cell): number[] {
  return [0, 1, 2, 3].filter((side) => ((cell.quarters ?? WHOLE) >> side) & 1);
}

/** The corners of one quarter of a cell, clockwise. The last is the cell's centre. */
function quarterCorners({ x, y }: Point, side: number): Point[] {
  const corners = [CORNERS[side], CORNERS[(side + 1) % 4], [0.5, 0.5]];
  return corners.map(([right, down]) => ({ x: x + right, y: y + down }));
}

/** SVG path data for the edge of some cells, holes included. */
export function outline(cells: Cell[]): string {
  // An edge that two quarters share is met once each way, and so cancels.
  const onward = new Map<string, Set<string>>();
  for (const cell of cells)
    for (const side of sidesOf(cell)) {
      const corners = quarterCorners(cell, side).map(({ x, y }) => `${x} ${y}`);
      corners.forEach((from, index) => {
        const to = corners[(index + 1) % 3];
        if (!onward.get(to)?.delete(from)) onward.set(from, new Set(onward.get(from)).add(to));
      });
    }
  let path = "";
  for (const [start, ends] of onward)
    while (ends.size) {
      const loop = [];
      let at = start;
      do {
        loop.push(at);
        const exits = onward.get(at) as Set<string>;
        [at] = exits;
        exits.delete(at);
      } while (at !== start);
      path += `M${loop.join("L")}Z`;
    }
  return path;
}

export function colorOf(piece: Piece, index: number): string {
  return /^#[0-9a-f]{6}$/i.test(piece.color ?? "")
    ? (piece.color as string)
    : PALETTE[index % PALETTE.length];
}

/** Which pattern each piece wears. Past twelve it follows the colour, as neighbours' differ. */
export function patternOf(level: Level, index: number): number {
  const shade = PALETTE.indexOf(colorOf(level.pieces[index], index));
  return level.pieces.length > PATTERNS.length && shade >= 0 ? shade : index;
}

/** A piece with its colour, a dark edge and one of twelve patterns, where its cells say. */
export function drawPiece(cells: Cell[], color: string, pattern: number): SVGGElement {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  const isDark = 0.299 * red + 0.587 * green + 0.114 * blue < 140;
  const [marks, stroke] = PATTERNS[pattern % PATTERNS.length];
  const id = `pattern-${patternsMade++}`;
  const d = outline(cells);
  const tile = svg(
    "pattern",
    { id, width: TILE, height: TILE, viewBox: "0 0 1 1", patternUnits: "userSpaceOnUse" },
    svg("path", {
      d: marks,
      fill: "none",
      stroke: isDark ? "#fff" : "#000",
      opacity: isDark ? 0.36 : 0.26,
      "stroke-width": stroke,
      "stroke-linecap": "round",
    }),
  );
  const edge = { stroke: "#16131c", "stroke-width": 0.06, "stroke-linejoin": "round" };
  return svg(
    "g",
    {},
    tile,
    svg("path", { d, fill: color }),
    svg("path", { d, fill: `url(#${id})`, class: "edge", ...edge }),
  );
}
