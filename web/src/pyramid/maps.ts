/** The map of each floor, drawn from its layout. */
import { byId, element } from "../shared/dom";
import { counted } from "../shared/words";
import type { Cell } from "../voxel";
import type { Floor, Plan, Preview } from "./answers";
import { ROUTE_COLOR } from "./route";

const [PIT, RUBBLE, BLOCKED] = "236";
const [WALL, SECRET] = "03";
const CORRIDOR = "#b39d78";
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

  constructor(private readonly chosen: (floor: Floor) => void) {
    for (const [name, color] of Object.entries(COLORS)) {
      const entry = element("li", {}, name);
      entry.style.setProperty("--swatch", color);
      byId("legend").append(entry);
    }
  }

  show(preview: Preview): void {
    this.preview = preview;
    this.draw([]);
  }

  /** Draw the maps from the top floor down, with the parts of a route that lie on each. */
  draw(route: Cell[]): void {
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
      if (pen) drawFloor(pen, floor, plan, route);
    });
  }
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
    const here = y > floor.y && y <= floor.y + plan.pitch;
    const [east, south] = [x - plan.center[0], z - plan.center[1]];
    if (here) pen[drawing ? "lineTo" : "moveTo"](east / plan.cell_pitch, south / plan.cell_pitch);
    drawing = here;
  }
  pen.lineJoin = pen.lineCap = "round";
  for (const [color, width] of [
    ["#0c2a33", 0.034],
    [COLORS.Route, 0.018],
  ] as const) {
    pen.strokeStyle = color;
    pen.lineWidth = side * width;
    pen.stroke();
  }
}
