/** A level as SVG, on the board and as a thumbnail. */

import { svg } from "../shared/dom";
import { boxOf, type Cell, type Level, openCells, type Piece, WHOLE } from "../shared/levels";
import { colorOf, drawPiece, outline, patternOf } from "../shared/pieces";
import { type Part, redraw } from "./redrawing";

const MARGIN = 0.14;

export function drawBoard(board: SVGSVGElement, level: Level): void {
  const shape = [level.width, level.height, level.blocked];
  const pieces = onBoard(level).map(([index, piece]): Part => {
    const looks = [piece.cells, colorOf(piece, index), patternOf(level, index)] as const;
    return [[...looks], () => drawPiece(...looks)];
  });
  const tags = onBoard(level)
    .filter(([, piece]) => roleName(piece))
    .map(([, piece]): Part => [[piece.cells, roleName(piece)], () => roleTag(piece)]);
  board.setAttribute("viewBox", viewOf(level));
  redraw(board, [
    [["ground", ...shape], () => svg("path", { d: outline(openCells(level)), class: "ground" })],
    ...pieces,
    [["lines", ...shape], () => gridLines(level)],
    ...tags,
  ]);
}

function gridLines(level: Level): SVGPathElement {
  const squares = openCells(level).map(({ x, y }) => `M${x} ${y}h1v1h-1z`);
  return svg("path", { d: squares.join(""), class: "lines" });
}

/** Every piece but the unused spares, each after its index. */
function onBoard(level: Level): [number, Piece][] {
  return [...level.pieces.entries()].filter(([, piece]) => !piece.unused);
}

export function roleName({ fixed, optional, unused }: Piece): string {
  if (unused) return "Aside";
  return fixed ? "Given" : optional ? "Spare" : "";
}

/** The tag lies on a whole cell near the middle of the piece. */
function roleTag(piece: Piece): SVGGElement {
  const box = boxOf(piece.cells);
  const offMiddle = ({ x, y }: Cell) =>
    Math.hypot(x + 0.5 - box.x - box.width / 2, y + 0.5 - box.y - box.height / 2);
  const whole = piece.cells.filter(({ quarters = WHOLE }) => quarters === WHOLE);
  const [{ x, y }] = (whole.length ? whole : piece.cells).toSorted(
    (first, second) => offMiddle(first) - offMiddle(second),
  );
  return svg(
    "g",
    { class: "role-tag", transform: `translate(${x + 0.5} ${y + 0.5}) scale(0.02)` },
    svg("rect", { x: -21, y: -8, width: 42, height: 16, rx: 8 }),
    svg("text", { y: 4 }, roleName(piece)),
  );
}

export function thumbnail(level: Level): SVGSVGElement {
  const pieces = onBoard(level).map(([index, piece]) =>
    svg("path", { d: outline(piece.cells), fill: colorOf(piece, index) }),
  );
  return svg("svg", { viewBox: viewOf(level), class: "thumbnail" }, ...pieces);
}

function viewOf({ width, height }: Level): string {
  return `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`;
}
