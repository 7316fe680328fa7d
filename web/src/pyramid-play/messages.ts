/** What the server sends. docs/tomb-game.md describes it. */
import type { Place } from "../shared/places";
import type { Cell } from "../voxel";

/** The `level` under floor 0. The one over the top floor is the surface. */
export const UNDERCROFT = -1;

export interface FigurePart {
  corner: Cell;
  pivot: Cell;
  swing: [number, number];
  lunge: number;
  quads: string;
}

export interface Start {
  type: "start";
  seed: string;
  set: string[];
  short: boolean;
  warnings: string[];
  plan: { floors: number[] };
  places: Place[];
  figures: Record<string, FigurePart[]>;
  ticks_per_second: number;
  full_health: number;
  near: number;
  far: number;
}

export interface Creature {
  id: string;
  kind: string;
  feet: Cell;
  yaw: number;
  doing: "resting" | "wandering" | "chasing" | "striking" | "reeling";
}

export type Column = [x: number, z: number, floor: string];

export type GameEvent =
  | { kind: "swung" | "placed" | "door_opened" | "trespassed" }
  | { kind: "struck"; cell: Cell; before: Cell; material: string }
  | { kind: "broke"; cell: Cell; material: string; drop: string | null }
  | { kind: "unbreakable"; material: string }
  | { kind: "cracking"; cell: Cell }
  | { kind: "wounded" | "killed"; at: Cell }
  | { kind: "hurt" | "died"; cause: string }
  | { kind: "door_refused"; missing: number; price: number }
  | { kind: "explored"; level: number; cells: Column[] }
  | { kind: "arrived"; place: number; yaw: number; pitch: number }
  | { kind: "won"; tick: number };

/** What is optional belongs to a component that a game may lack. */
export interface State {
  type: "state";
  tick: number;
  eye: Cell;
  health: number;
  gold: number;
  depth: number;
  hotbar: [item: string, count: number][];
  submerged: string;
  events: GameEvent[];
  dropped: Cell[];
  nearby: number;
  aim?: { cell: Cell; material: string } | null;
  cracked?: { cell: Cell; share: number } | null;
  creatures?: Creature[];
  price?: number | null;
  level?: number;
  goal?: string;
  won?: boolean;
}

export type Message =
  | Start
  | State
  | { type: "loading"; nearby: number; all: number }
  | { type: "error"; detail: string };
