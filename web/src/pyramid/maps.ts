/** The map of each floor, drawn from its layout. */
import { byId, element } from "../shared/dom";
import { counted } from "../shared/words";
import type { Cell } from "../voxel";
import type { Floor, Plan, Preview } from "./answers";
import { PIN_COLOR } from "./pin";
import { ROUTE_COLOR } from "./route";

const [PIT, RUBBLE, BLOCKED] = "236";
const [WALL, SECRET] = "03";
const CORRIDOR = "#b39d78";
const OUTLINE = "#0c2a33";
const COLORS = {
  Room: "#eadfc4",
  Treasure: "#f2b84b",
  Stair: "#6fd09a",
  Pit: "#e2553f",
  Secret: "#b784f5",
  Route: ROUTE_COLOR,
};
const ROOMS: Record<string, string> = { treasure_vault: COLORS.Treasure };
const PIXELS = 520;

export class Maps {
  private readonly holder = byId("maps");
  private preview?: Preview;
  private route: Cell[] = [];
  private marked?: Cell;

  constructor(private readonly chosen: (floor: Floor) => void) {
    for (const [name, color] of Object.entries(COLORS)) {
      const entry = element("li", {}, name);
      entry.style.setProperty("--swatch", color);
      byId("legend").append(entry);
    }
  }

  show(preview: Preview): void {
    this.preview = preview;
    this.route = [];
    this.marked = undefined;
    this.draw();
  }

  showRoute(route: Cell[]): void {
    this.route = route;
    this.draw();
  }

  /** Ring a cell on the map of its floor, if it lies on one. */
  mark(cell: Cell | undefined): void {
    this.marked = cell;
    this.draw();
  }

  /** Draw the maps from the top floor down, with the parts of the route that lie on each. */
  private draw(): void {
    if (!this.preview) return;
    const { floors, plan } = this.preview;
    const cards = this.holder.children;
    while (cards.length > floors.length) cards[floors.length].remove();
    floors.toReversed().forEach((floor, place) => {
      if (!cards[place]) {
        const canvas = element("canvas", { width: PIXELS, height: PIXELS });
        this.holder.append(element("button", { type: "button" }, canvas, element("span")));
      }
      const card = cards[place] as HTMLButtonElement;
      card.children[1].textContent = `Floor ${floor.index}`;
      card.title = `${counted(floor.rooms.length, "room")}, at y = ${floor.y}`;
      card.onclick = () => this.chosen(floor);
      const pen = (card.children[0] as HTMLCanvasElement).getContext("2d");
      const marked = this.marked && isOn(floor, plan, this.marked[1]) ? this.marked : undefined;
      card.ariaCurrent = marked ? "location" : null;
      if (pen) drawFloor(pen, floor, plan, this.route);
      if (pen && marked) drawRing(pen, floor, plan, marked);
    });
  }
}

function isOn(floor: Floor, plan: Plan, y: number): boolean {
  return y > floor.y && y <= floor.y + plan.pitch;
}

/** The pen keeps the scale that `drawFloor` gave it. */
function drawRing(pen: CanvasRenderingContext2D, floor: Floor, plan: Plan, [x, , z]: Cell): void {
  const side = 2 * floor.radius + 1;
  const [east, south] = [x - plan.center[0], z - plan.center[1]];
  pen.beginPath();
  pen.arc(east / plan.cell_pitch, south / plan.cell_pitch, side * 0.06, 0, 2 * Math.PI);
  strokeOutlined(pen, PIN_COLOR, side * 0.03);
}

function strokeOutlined(pen: CanvasRenderingContext2D, color: string, width: number): void {
  for (const [strokeStyle, lineWidth] of [
    [OUTLINE, width * 1.9],
    [color, width],
  ] as const)
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
}

function drawFloor(pen: CanvasRenderingContext2D, floor: Floor, plan: Plan, route: Cell[]): void {
  const { radius, cells } = floor;
  const side = 2 * radius + 1;
  // One unit is a grid cell, and the origin is on the pyramid's axis.
  pen.reset();
  pen.translate(PIXELS / 2, PIXELS / 2);
  pen.scale(PIXELS / (side + 0.4), PIXELS / (side + 0.4));
  const patch = (color: string, x0: number, z0: number, x1: number, z1: number, half: number) => {
    pen.fillStyle = color;
    pen.fillRect(x0 - half, z0 - half, x1 - x0 + 2 * half, z1 - z0 + 2 * half);
  };
  const eachCell = (draw: (at: number, x: number, z: number) => void) => {
    for (let at = 0; at < cells.length; at++)
      if (cells[at] !== BLOCKED) draw(at, (at % side) - radius, Math.floor(at / side) - radius);
  };
  const half = 2.5 / plan.cell_pitch;
  eachCell((at, x, z) => {
    for (const [link, dx, dz] of [
      [floor.east[at], 1, 0],
      [floor.south[at], 0, 1],
    ] as const) {
      if (link === SECRET) patch(COLORS.Secret, x, z, x + dx, z + dz, half * 0.6);
      else if (link !== WALL) patch(CORRIDOR, x, z, x + dx, z + dz, half);
    }
  });
  eachCell((at, x, z) => {
    patch(cells[at] === PIT ? COLORS.Pit : CORRIDOR, x, z, x, z, half);
    if (cells[at] === RUBBLE) patch("#85735a", x, z, x, z, half / 2);
  });
  for (const { kind, west, north, east, south } of floor.rooms)
    patch(ROOMS[kind] ?? COLORS.Room, west, north, east, south, 3.5 / plan.cell_pitch);

  pen.fillStyle = COLORS.Stair;
  for (const { foot, head } of floor.stairs) {
    // A wedge that narrows as the stair climbs.
    const [dx, dz] = [Math.sign(head[0] - foot[0]), Math.sign(head[1] - foot[1])];
    pen.beginPath();
    for (const way of [-0.4, 0.4])
      pen.lineTo(foot[0] + dx * half + dz * way, foot[1] + dz * half + dx * way);
    pen.lineTo(head[0] - dx * 0.4, head[1] - dz * 0.4);
    pen.fill();
  }

  pen.beginPath();
  let drawing = false;
  for (const [x, y, z] of route) {
    const here = isOn(floor, plan, y);
    const [east, south] = [x - plan.center[0], z - plan.center[1]];
    if (here) pen[drawing ? "lineTo" : "moveTo"](east / plan.cell_pitch, south / plan.cell_pitch);
    drawing = here;
  }
  pen.lineJoin = pen.lineCap = "round";
  strokeOutlined(pen, COLORS.Route, side * 0.018);
}
