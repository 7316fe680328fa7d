/** What the server sends. docs/reference/http-api.md outlines both directions. */
import type { Level } from "../shared/levels";
import type { Place } from "../shared/places";
import type { Cell } from "../voxel";
import type { Boss, BossEvent, Lair } from "./boss/messages";

export interface Gate {
  id: string;
  lo: Cell;
  hi: Cell;
  needs: string;
  count: number;
  consumes: boolean;
}

export interface Pickup {
  id: string;
  position: Cell;
  item: string;
  count: number;
  source: "chest" | "pedestal" | "lever" | "boss" | "vein" | "puzzle";
}

/** The quads of what is always there, of what is taken, and of what is left in its place. */
export interface PickupParts {
  stand: string;
  prize: string;
  remains?: string;
}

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
  noun: string;
  /** What the level's runs are found by. */
  level: string;
  warnings: string[];
  quest: { goal: Cell; gates: Gate[]; pickups: Pickup[] };
  storeys: { name: string; title: string; floor: number }[];
  colors: Record<string, string>;
  pickup_models: Record<string, PickupParts>;
  places: Place[];
  figures: Record<string, FigurePart[]>;
  /** What stands at each pickup whose source is a boss. It is empty if the level has none. */
  boss: FigurePart[];
  lairs: Lair[];
  /** Whether the whole level lies under the ground. */
  buried: boolean;
  /** Whether the ground is green, which takes a cooler sky than a desert. */
  verdant: boolean;
  /** Which way the player faces at the entrance. */
  yaw: number;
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
  /** The tick at which its next blow lands. */
  strikes_at: number | null;
}

export interface Puzzle {
  id: string;
  level: Level;
}
export type Obstacle =
  | { kind: "gate"; needs: string; count: number; missing: number; opened_by: string }
  | { kind: "ward"; needs: string }
  | { kind: "drop"; height: number };

export type Column = [x: number, z: number, footing: string];

export type GameEvent =
  | { kind: "swung" | "placed" | "trespassed" }
  | { kind: "struck"; cell: Cell; before: Cell; material: string }
  | { kind: "broke"; cell: Cell; material: string; drop: string | null }
  | { kind: "unbreakable"; material: string }
  | { kind: "cracking"; cell: Cell }
  | { kind: "wounded" | "killed" | "dismissed"; id: string; at: Cell }
  | BossEvent
  | { kind: "hurt"; cause: string }
  | { kind: "died"; cause: string; at_entrance: boolean }
  | { kind: "draught_found" | "draught_drunk" }
  | { kind: "gate_refused"; id: string; missing: number }
  | { kind: "gate_opened" | "took"; id: string }
  | { kind: "puzzle_opened" | "puzzle_solved" | "puzzle_refused" | "puzzle_left"; id: string }
  // A gate or a pickup is seen for the first time.
  | { kind: "noticed"; id: string; floor: number }
  | { kind: "explored"; floor: number; cells: Column[] }
  | { kind: "restored"; yaw: number; pitch: number; slot: number; chipping: boolean }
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
  keys: [item: string, count: number][];
  submerged: string;
  underfoot?: "stone" | "wood" | "sand" | "rung" | "water" | null;
  events: GameEvent[];
  dropped: Cell[];
  nearby: number;
  aim?: { cell: Cell; material: string } | null;
  cracked?: { cell: Cell; share: number } | null;
  creatures?: Creature[];
  boss?: Boss | null;
  /** Where each boss that is slain fell. */
  slain?: Record<string, Cell>;
  opened?: string[];
  taken?: string[];
  aimed_pickup?: string | null;
  puzzle?: Puzzle | null;
  floor?: number;
  prompt?: { action: string; id: string } | null;
  obstacle?: Obstacle | null;
  breeze?: { id: string; at: Cell } | null;
  deaths?: number;
  goal?: string;
  won?: boolean;
  teleported?: boolean;
  loot?: { found: number; of: number };
}

export type Message =
  | Start
  | State
  | { type: "loading"; nearby: number; all: number }
  // With `keep` in the query: the parts of the save that have changed, twice a second.
  | { type: "saved"; parts: Record<string, string> }
  // The run has grown too large, and no more of it is saved.
  | { type: "unsaved"; detail: string }
  | Refusal;

export interface Refusal {
  type: "error";
  detail: string;
  cause: "level_changed" | "save" | "heightmap" | null;
}
