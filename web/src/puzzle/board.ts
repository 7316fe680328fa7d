/** The board, and painting on it with a pointer or the keyboard. */
import { buttonById, byId, element, svg } from "../shared/dom";
import { boxOf, type Cell, type Level, type Point, WHOLE } from "../shared/levels";
import { drawPiece, outline, patternOf } from "../shared/pieces";
import { drawBoard, roleName } from "./drawing";
import { brushColor, painted, ROLES, recolored, toggled } from "./edits";
import { markLayer, setMarks, showMarks } from "./marks";
import { type Part, redraw } from "./redrawing";
import { changeLevel, watch, work } from "./work";

type Spot = Point & { side: number };

const ARROWS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
// A quarter is half a cell deep, so a stroke looked at this often steps over none.
const SAMPLES_A_CELL = 16;
const board = byId<SVGSVGElement>("board");
const color = byId<HTMLInputElement>("color");
const cursor = svg("path", { class: "cursor" });
let spot: Spot = { x: 0, y: 0, side: 0 };
let chosen = 0;
let cutting = false;
/** The stroke under way, and how far it has been painted. */
let stroke: { reached: Point } | undefined;

export function startBoard(): void {
  byId("brush-cell").onclick = () => chooseBrush(false);
  byId("brush-cut").onclick = () => chooseBrush(true);
  color.oninput = () =>
    work.level && changeLevel(recolored(work.level, chosen, color.value), chosen);
  for (const role of ROLES)
    byId(role).onclick = () => work.level && changeLevel(toggled(work.level, chosen, role));
  board.onpointerdown = (event) => {
    if (event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    stroke = { reached: pointOf(event) };
    follow(event);
  };
  board.onpointermove = follow;
  board.onpointerup = board.onpointercancel = () => {
    stroke = undefined;
  };
  board.onkeydown = press;
  chooseBrush(false);
  watch((before) => {
    if (work.level === before.level) return;
    // The marks were those of the level before, and the verdict will bring new ones.
    if (work.level) setMarks(work.level, []);
    showLevel();
  });
}

/** Draw the level as it stands, with the pieces to paint with. */
export function showLevel(): void {
  const { level } = work;
  if (!level) return;
  if (chosen > level.pieces.length) chosen = 0;
  drawBoard(board, level);
  board.append(markLayer, cursor);
  const choices = level.pieces.map((piece, index): Part => {
    const looks = [piece.cells, brushColor(level, index), patternOf(level, index)] as const;
    const role = roleName(piece);
    return [[...looks, role], () => pieceChoice(index, role, ...looks)];
  });
  redraw(byId("pieces"), [...choices, [[], () => choice("New piece", choices.length, "+")]]);
  choosePiece(chosen);
  showMarks();
}

function pieceChoice(index: number, role: string, cells: Cell[], color: string, pattern: number) {
  const { x, y, width, height } = boxOf(cells);
  const side = Math.max(width, height, 2) + 0.2;
  const viewBox = `${x + (width - side) / 2} ${y + (height - side) / 2} ${side} ${side}`;
  const picture = svg("svg", { viewBox }, drawPiece(cells, color, pattern));
  const number = element("span", { className: "number" }, String(index + 1));
  const button = choice(`Piece ${index + 1}`, index, picture, number);
  if (role) button.append(element("span", { className: "role" }, role));
  button.setAttribute("aria-description", role);
  return button;
}

function choice(name: string, index: number, ...content: (Node | string)[]): HTMLElement {
  const onclick = () => choosePiece(index);
  return element("button", { ariaLabel: name, title: name, onclick }, ...content);
}

function choosePiece(index: number): void {
  if (!work.level) return;
  chosen = index;
  for (const [number, button] of [...byId("pieces").children].entries())
    button.ariaPressed = String(number === index);
  color.value = brushColor(work.level, index);
  color.disabled = index === work.level.pieces.length;
  for (const role of ROLES) {
    buttonById(role).disabled = color.disabled;
    buttonById(role).ariaPressed = String(Boolean(work.level.pieces[index]?.[role]));
  }
  board.style.setProperty("--brush", color.value);
  const source = work.level.seed === undefined ? "" : `Seed ${work.level.seed}. `;
  byId("caption").textContent = work.level.pieces[index]?.unused
    ? "This spare is off the board. To paint with it, switch off Set aside."
    : `${source}Pick a piece below, then paint on the board.`;
}

function chooseBrush(cut: boolean): void {
  cutting = cut;
  byId("brush-cell").ariaPressed = String(!cut);
  byId("brush-cut").ariaPressed = String(cut);
}

function underBrush(level: Level, { x, y, side }: Spot): Required<Cell> | null {
  const isOn = x >= 0 && y >= 0 && x < level.width && y < level.height;
  if (!isOn || level.blocked?.some((cell) => cell.x === x && cell.y === y)) return null;
  return { x, y, quarters: cutting ? 1 << side : WHOLE };
}

function moveTo(next: Spot): void {
  spot = next;
  const cell = work.level && underBrush(work.level, spot);
  cursor.setAttribute("d", cell ? outline([cell]) : "");
}

function paint(spots: Spot[]): void {
  let { level } = work;
  if (!level || board.classList.contains("playing")) return;
  const distinct = new Map(spots.map((at) => [`${at.x} ${at.y} ${cutting && at.side}`, at]));
  for (const each of distinct.values()) {
    const cell = underBrush(level, each);
    if (cell) [level, chosen] = painted(level, chosen, cell);
  }
  if (level !== work.level) changeLevel(level, stroke);
}

/** A quick pointer is reported only here and there, so a stroke paints the lines in between. */
function follow(event: PointerEvent): void {
  moveTo(spotAt(pointOf(event)));
  if (!stroke) return;
  const spots: Spot[] = [];
  for (const point of [...(event.getCoalescedEvents?.() ?? []), event].map(pointOf)) {
    spots.push(...pointsBetween(stroke.reached, point).map(spotAt));
    stroke.reached = point;
  }
  paint(spots);
}

/** Points along a line, ending with `to`. */
function pointsBetween(from: Point, to: Point): Point[] {
  const [right, down] = [to.x - from.x, to.y - from.y];
  const length = Math.max(1, Math.ceil(Math.hypot(right, down) * SAMPLES_A_CELL));
  return Array.from({ length }, (_, index) => {
    const share = (index + 1) / length;
    return { x: from.x + right * share, y: from.y + down * share };
  });
}

function pointOf(event: PointerEvent): Point {
  const toBoard = board.getScreenCTM()?.inverse();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
}

function spotAt(at: Point): Spot {
  const [x, y] = [Math.floor(at.x), Math.floor(at.y)];
  const [right, down] = [at.x - x - 0.5, at.y - y - 0.5];
  const side = Math.abs(right) > Math.abs(down) ? (right > 0 ? 1 : 3) : down > 0 ? 2 : 0;
  return { x, y, side };
}

function press(event: KeyboardEvent): void {
  const side = ARROWS.indexOf(event.key);
  if (!work.level || (side < 0 && !["Enter", " "].includes(event.key))) return;
  event.preventDefault();
  if (side < 0) paint([spot]);
  else if (event.shiftKey) moveTo({ ...spot, side });
  else {
    const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, value));
    const x = within(spot.x + [0, 1, 0, -1][side], work.level.width);
    const y = within(spot.y + [-1, 0, 1, 0][side], work.level.height);
    moveTo({ ...spot, x, y });
  }
}
