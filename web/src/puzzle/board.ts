/** The board, and painting on it with a pointer or the keyboard. */
import { byId, element, svg } from "../shared/dom";
import { boxOf, type Cell, type Level, type Point, WHOLE } from "../shared/levels";
import { drawPiece, outline, patternOf } from "../shared/pieces";
import { drawBoard } from "./drawing";
import { brushColor, painted, recolored } from "./edits";
import { changeLevel, watch, work } from "./work";

type Spot = Point & { side: number };

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const board = byId<SVGSVGElement>("board");
const color = byId<HTMLInputElement>("color");
const cursor = svg("path", { class: "cursor" });
let spot: Spot = { x: 0, y: 0, side: 0 };
let chosen = 0;
let cutting = false;
let stroke: object | undefined;

export function startBoard(): void {
  byId("brush-cell").onclick = () => chooseBrush(false);
  byId("brush-cut").onclick = () => chooseBrush(true);
  color.oninput = () =>
    work.level && changeLevel(recolored(work.level, chosen, color.value), chosen);
  board.onpointerdown = (event) => {
    if (event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    stroke = {};
    follow(event);
  };
  board.onpointermove = follow;
  board.onpointerup = board.onpointercancel = () => {
    stroke = undefined;
  };
  board.onkeydown = press;
  chooseBrush(false);
  watch((before) => work.level !== before.level && showLevel());
}

/** Draw the level as it stands, with the pieces to paint with. */
export function showLevel(): void {
  const { level } = work;
  if (!level) return;
  if (chosen > level.pieces.length) chosen = 0;
  drawBoard(board, level);
  board.append(cursor);
  const choices = level.pieces.map(({ cells }, index) => {
    const { x, y, width, height } = boxOf(cells);
    const side = Math.max(width, height, 2) + 0.2;
    const viewBox = `${x + (width - side) / 2} ${y + (height - side) / 2} ${side} ${side}`;
    const drawn = drawPiece(cells, brushColor(level, index), patternOf(level, index));
    return choice(`Piece ${index + 1}`, index, svg("svg", { viewBox }, drawn));
  });
  byId("pieces").replaceChildren(...choices, choice("New piece", choices.length, "+"));
  choosePiece(chosen);
  const source = level.seed === undefined ? "" : `Seed ${level.seed}. `;
  byId("caption").textContent = `${source}Pick a piece below, then paint on the board.`;
}

function choice(name: string, index: number, content: Node | string): HTMLElement {
  const onclick = () => choosePiece(index);
  return element("button", { ariaLabel: name, title: name, onclick }, content);
}

function choosePiece(index: number): void {
  if (!work.level) return;
  chosen = index;
  for (const [number, button] of [...byId("pieces").children].entries())
    button.ariaPressed = String(number === index);
  color.value = brushColor(work.level, index);
  color.disabled = index === work.level.pieces.length;
  board.style.setProperty("--brush", color.value);
}

function chooseBrush(cut: boolean): void {
  cutting = cut;
  byId("brush-cell").ariaPressed = String(!cut);
  byId("brush-cut").ariaPressed = String(cut);
}

function underBrush(level: Level): Required<Cell> | null {
  const { x, y, side } = spot;
  const isOn = x >= 0 && y >= 0 && x < level.width && y < level.height;
  if (!isOn || level.blocked?.some((cell) => cell.x === x && cell.y === y)) return null;
  return { x, y, quarters: cutting ? 1 << side : WHOLE };
}

function moveTo(next: Spot, paints: boolean): void {
  spot = next;
  const cell = work.level && underBrush(work.level);
  cursor.setAttribute("d", cell ? outline([cell]) : "");
  if (!paints || !cell || !work.level || board.classList.contains("playing")) return;
  const [level, index] = painted(work.level, chosen, cell);
  chosen = index;
  if (level !== work.level) changeLevel(level, stroke);
}

function follow(event: PointerEvent): void {
  const toBoard = board.getScreenCTM()?.inverse();
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  const [x, y] = [Math.floor(at.x), Math.floor(at.y)];
  const [right, down] = [at.x - x - 0.5, at.y - y - 0.5];
  const side = Math.abs(right) > Math.abs(down) ? (right > 0 ? 1 : 3) : down > 0 ? 2 : 0;
  moveTo({ x, y, side }, Boolean(stroke));
}

function press(event: KeyboardEvent): void {
  const side = ARROWS.indexOf(event.key);
  if (!work.level || (side < 0 && !["Enter", " "].includes(event.key))) return;
  event.preventDefault();
  if (side < 0) moveTo(spot, true);
  else if (event.shiftKey) moveTo({ ...spot, side }, false);
  else {
    const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, value));
    const x = within(spot.x + [0, 1, 0, -1][side], work.level.width);
    const y = within(spot.y + [-1, 0, 1, 0][side], work.level.height);
    moveTo({ ...spot, x, y }, false);
  }
}
