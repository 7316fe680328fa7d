/** A level as SVG, on the board and as a thumbnail. */

import { svg } from "../shared/dom";
import { type Level, openCells } from "../shared/levels";
import { colorOf, drawPiece, outline, patternOf } from "../shared/pieces";

const MARGIN = 0.14;

export function drawBoard(board: SVGSVGElement, level: Level): void {
  const cells = openCells(level);
  const squares = cells.map(({ x, y }) => `M${x} ${y}h1v1h-1z`).join("");
  board.setAttribute("viewBox", viewOf(level));
  board.replaceChildren(
    svg("path", { d: outline(cells), class: "ground" }),
    ...level.pieces.map((piece, index) =>
      drawPiece(piece.cells, colorOf(piece, index), patternOf(level, index)),
    ),
    svg("path", { d: squares, class: "lines" }),
  );
}

export function thumbnail(level: Level): SVGSVGElement {
  const pieces = level.pieces.map((piece, index) =>
    svg("path", { d: outline(piece.cells), fill: colorOf(piece, index) }),
  );
  return svg("svg", { viewBox: viewOf(level), class: "thumbnail" }, ...pieces);
}

function viewOf({ width, height }: Level): string {
  return `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`;
}
