/** The map of what has been explored of the level that the player is on. North is up. */
import { byId } from "../shared/dom";
import type { Column, State } from "./messages";

const INKS: Record<string, string> = { water: "#3fa4cf", lava: "#ff6a24", air: "#7d6540" };
const FLOOR_INK = "#d6b678";
const CELLS_ACROSS = 44;
const LARGE_MARGIN = 12;

export class Minimap {
  private readonly canvas = byId<HTMLCanvasElement>("map");
  /** For each level, a path for each ink, and how far the cells reach. */
  private readonly levels = new Map<
    number,
    { paths: Map<string, Path2D>; lo: number[]; hi: number[] }
  >();
  private drawn = "";

  note(number: number, columns: Column[]): void {
    const level = this.levels.get(number) ?? {
      paths: new Map<string, Path2D>(),
      lo: [Infinity, Infinity],
      hi: [-Infinity, -Infinity],
    };
    this.levels.set(number, level);
    for (const [x, z, floor] of columns) {
      const ink = INKS[floor] ?? FLOOR_INK;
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
