/** The map of what has been explored of the level that the player is on. North is up. */
import { byId, element } from "../shared/dom";
import type { Column, State } from "./messages";

const MARKS: Record<string, { ink: string; meaning: string }> = {
  stair_down: { ink: "#3ecf72", meaning: "Stairs down" },
  stair_up: { ink: "#b58cff", meaning: "Stairs up" },
  air: { ink: "#7d6540", meaning: "Drop" },
  water: { ink: "#3fa4cf", meaning: "Water" },
  lava: { ink: "#ff6a24", meaning: "Lava" },
};
const FLOOR_INK = "#d6b678";
const CELLS_ACROSS = 44;
const LARGE_MARGIN = 12;

interface Level {
  /** What each column was last seen to be, by "x,z". */
  columns: Map<string, Column>;
  /** A path for each ink. */
  paths: Map<string, Path2D>;
  /** How far the columns reach. */
  lo: number[];
  hi: number[];
}

export class Minimap {
  private readonly canvas = byId<HTMLCanvasElement>("map");
  private readonly levels = new Map<number, Level>();
  private drawn = "";

  constructor() {
    const entries = Object.values(MARKS).map(({ ink, meaning }) => {
      const entry = element("span", {}, meaning);
      entry.style.setProperty("--swatch", ink);
      return entry;
    });
    byId("legend").replaceChildren(...entries);
  }

  note(number: number, columns: Column[]): void {
    const level: Level = this.levels.get(number) ?? {
      columns: new Map(),
      paths: new Map(),
      lo: [Infinity, Infinity],
      hi: [-Infinity, -Infinity],
    };
    this.levels.set(number, level);
    const corrects = columns.some(([x, z]) => level.columns.has(`${x},${z}`));
    for (const column of columns) level.columns.set(`${column[0]},${column[1]}`, column);
    // Nothing can be taken out of a path, so a correction starts them all again.
    if (corrects) level.paths.clear();
    for (const [x, z, floor] of corrects ? level.columns.values() : columns) {
      const ink = MARKS[floor]?.ink ?? FLOOR_INK;
      if (!level.paths.has(ink)) level.paths.set(ink, new Path2D());
      level.paths.get(ink)?.rect(x, z, 1, 1);
      level.lo = [Math.min(level.lo[0], x), Math.min(level.lo[1], z)];
      level.hi = [Math.max(level.hi[0], x), Math.max(level.hi[1], z)];
    }
    this.drawn = "";
  }

  draw({ eye: [x, , z], level: number = 0 }: State, yaw: number): void {
    const large = byId("minimap").classList.contains("large");
    const view = [x, z, number, yaw, large].join();
    if (view === this.drawn) return;
    this.drawn = view;
    const level = this.levels.get(number);
    // The large map holds the whole level, and the small one follows the player.
    const { lo, hi } = large && level ? level : { lo: [x, z], hi: [x, z] };
    const across = Math.max(CELLS_ACROSS, ...hi.map((end, axis) => end - lo[axis] + LARGE_MARGIN));
    const pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    const { width } = this.canvas;
    pen.reset();
    pen.translate(width / 2, width / 2);
    pen.scale(width / across, width / across);
    pen.translate(-(lo[0] + hi[0]) / 2, -(lo[1] + hi[1]) / 2);
    for (const [ink, path] of level?.paths ?? []) {
      pen.fillStyle = ink;
      pen.fill(path);
    }
    pen.translate(x, z);
    pen.rotate(-yaw);
    const size = across / (large ? 130 : 50);
    pen.scale(size, size);
    const arrow = new Path2D("M0-3 2.2 2.4 0 1.2-2.2 2.4z");
    Object.assign(pen, { fillStyle: "#e5402f", strokeStyle: "#fff", lineWidth: 0.8 });
    pen.stroke(arrow);
    pen.fill(arrow);
  }
}
