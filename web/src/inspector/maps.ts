/** The map of each storey, with the route, the gates and the pickups that lie on it. */
import { byId, element } from "../shared/dom";
import type { Cell } from "../voxel";
import type { Storey, StoreyMap } from "./answers";
import { BADGE_SIDE, badgePaths, isDrawn, type Mark } from "./marks";
import { PIN_COLOR } from "./pin";
import { NO_WALK, type Walk } from "./route";
import { storeyAt } from "./storeys";

type Pen = CanvasRenderingContext2D;

const OUTLINE = "#0c2a33";
const PIXELS = 520;
// These are parts of a map's side, so that they look the same on every map.
const MARGIN = 0.035;
const LINE_WIDTH = 0.018;
const RING_RADIUS = 0.085;
const LARGEST_BADGE = 0.13;
const SMALLEST_BADGE = 0.06;

export class Maps {
  private readonly holder = byId("maps");
  private maps: StoreyMap[] = [];
  private storeys: Storey[] = [];
  private marks: Mark[] = [];
  private walk = NO_WALK;
  private ringed?: Cell;

  constructor(private readonly chosen: (map: StoreyMap) => void) {}

  /** Show the maps of another level, with nothing on them yet. */
  show(maps: StoreyMap[]): void {
    Object.assign(this, { maps, storeys: [], marks: [], walk: NO_WALK, ringed: undefined });
    this.draw();
  }

  /** `storeys` are all that the level has, with or without a map. */
  showMarks(marks: Mark[], storeys: Storey[]): void {
    Object.assign(this, { marks: marks.filter(isDrawn), storeys });
    this.draw();
  }

  showWalk(walk: Walk): void {
    this.walk = walk;
    this.draw();
  }

  /** Ring a cell on the map of its storey, if that has one. */
  ring(cell: Cell | undefined): void {
    this.ringed = cell;
    this.draw();
  }

  /** The cards are used again, so that the strip keeps its scroll while a slider moves. */
  private draw(): void {
    const cards = this.holder.children;
    while (cards.length > this.maps.length) cards[this.maps.length].remove();
    this.maps.toReversed().forEach((map, place) => {
      if (!cards[place]) {
        const canvas = element("canvas", { width: PIXELS, height: PIXELS });
        this.holder.append(element("button", { type: "button" }, canvas, element("span")));
      }
      this.drawCard(cards[place] as HTMLButtonElement, map);
    });
    this.drawLegend();
  }

  private drawCard(card: HTMLButtonElement, map: StoreyMap): void {
    const isHere = ([, y]: Cell) => storeyAt(y, this.storeys)?.name === map.storey.name;
    const ringed = this.ringed && isHere(this.ringed) ? this.ringed : undefined;
    card.children[1].textContent = map.storey.title;
    card.title = `At y = ${map.storey.slab}`;
    card.onclick = () => this.chosen(map);
    card.ariaCurrent = ringed ? "location" : null;
    const pen = (card.children[0] as HTMLCanvasElement).getContext("2d");
    if (!pen) return;
    const side = fit(pen, map);
    for (const { color, path } of map.areas) {
      pen.fillStyle = color;
      pen.fill(new Path2D(path));
    }
    traceWalk(pen, this.walk.cells, isHere);
    strokeOutlined(pen, this.walk.color, side * LINE_WIDTH);
    const marks = this.marks.filter((mark) => isHere(mark.cell));
    // The more badges a map has, the smaller they are.
    const size = Math.max(LARGEST_BADGE * Math.min(1, 2 / Math.sqrt(marks.length)), SMALLEST_BADGE);
    for (const mark of marks) drawBadge(pen, mark, side * size);
    if (!ringed) return;
    pen.beginPath();
    pen.arc(ringed[0] + 0.5, ringed[2] + 0.5, side * RING_RADIUS, 0, 2 * Math.PI);
    strokeOutlined(pen, PIN_COLOR, side * LINE_WIDTH * 1.5);
  }

  private drawLegend(): void {
    const areas = this.maps.flatMap((map) => map.areas).filter((area) => area.name);
    const colors = new Map([...areas, this.walk].map(({ name, color }) => [name, color]));
    const entries = [...colors].map(([name, color]) => {
      const entry = element("li", {}, name);
      entry.style.setProperty("--swatch", color);
      return entry;
    });
    byId("legend").replaceChildren(...entries);
  }
}

/** Clear the canvas and have it take the world's x and z. Gives its side, in cells. */
function fit(pen: Pen, { lo, hi }: StoreyMap): number {
  const side = Math.max(hi[0] - lo[0], hi[1] - lo[1]) * (1 + 2 * MARGIN);
  pen.reset();
  pen.translate(PIXELS / 2, PIXELS / 2);
  pen.scale(PIXELS / side, PIXELS / side);
  pen.translate(-(lo[0] + hi[0]) / 2, -(lo[1] + hi[1]) / 2);
  pen.lineJoin = pen.lineCap = "round";
  return side;
}

function traceWalk(pen: Pen, cells: Cell[], isHere: (cell: Cell) => boolean): void {
  pen.beginPath();
  let wasHere = false;
  for (const cell of cells) {
    const here = isHere(cell);
    if (here) pen[wasHere ? "lineTo" : "moveTo"](cell[0] + 0.5, cell[2] + 0.5);
    wasHere = here;
  }
}

function strokeOutlined(pen: Pen, color: string, width: number): void {
  Object.assign(pen, { strokeStyle: OUTLINE, lineWidth: width * 1.9 }).stroke();
  Object.assign(pen, { strokeStyle: color, lineWidth: width }).stroke();
}

function drawBadge(pen: Pen, mark: Mark, size: number): void {
  pen.save();
  pen.translate(mark.cell[0] + 0.5, mark.cell[2] + 0.5);
  pen.scale(size / BADGE_SIDE, size / BADGE_SIDE);
  for (const { d, fill, stroke } of badgePaths(mark)) {
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: 2 });
    pen.fill(new Path2D(d), "evenodd");
    pen.stroke(new Path2D(d));
  }
  pen.restore();
}
