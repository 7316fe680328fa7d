/** What the server's routes answer. */
import type { Place } from "../shared/places";
import type { Cell } from "../voxel";

export interface Schema {
  anyOf?: Schema[];
  $ref?: string;
  $defs?: Record<string, Schema>;
  properties?: Record<string, Schema>;
  type?: string;
  description?: string;
  minimum?: number;
  maximum?: number;
  pattern?: string;
}

export interface Form {
  schema: Schema;
  defaults: object;
  generator: number;
  phases: string[];
  formats: string[];
}

export interface Heights {
  lowest: number;
  highest: number;
}

export interface Plan {
  center: [number, number];
  ground_y: number;
  chamber_y: number;
  base_y: number;
  apex_y: number;
  half_width: number;
  pitch: number;
  cell_pitch: number;
  floors: number[];
}

export interface Floor {
  index: number;
  y: number;
  radius: number;
  cells: string;
  east: string;
  south: string;
  rooms: { kind: string; west: number; north: number; east: number; south: number }[];
  stairs: { foot: [number, number]; head: [number, number] }[];
}

export interface Preview {
  seed: string;
  settings: object;
  plan: Plan;
  warnings: string[];
  command: string | null;
  floors: Floor[];
}

export interface Survey {
  plan: Plan;
  lo: Cell;
  hi: Cell;
  places: Place[];
  materials: object[];
}

export interface Verdict {
  ok: boolean;
  places: number;
  failures: { rule: string; place: string; cell: Cell; problem: string }[];
}

export interface Proof extends Verdict {
  command: string | null;
  goal: string;
  route: Cell[];
}
