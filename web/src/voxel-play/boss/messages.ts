/** What the server sends of bosses. docs/guides/bosses.md describes it. */
import type { Cell } from "../../voxel";

export type Attack = "sweep" | "charge" | "slam" | "volley" | "eruption" | "summon";

export interface Hazard {
  kind: Attack;
  start: Cell;
  end: Cell;
  radius: number;
  marked: number;
  lands: number;
  ends: number;
}

export interface Boss {
  id: string;
  name: string;
  health: number;
  most: number;
  phase: 1 | 2;
  feet: Cell;
  yaw: number;
  doing: "waking" | "stalking" | "winding" | "striking" | "open" | "raging";
  since: number;
  until: number;
  attack: Attack;
  hazards: Hazard[];
}

export interface Lair {
  id: string;
  home: Cell;
  color: string;
  /** The cells on whose bottoms marks are drawn. */
  surfaces: Cell[];
}

export type BossEvent =
  | { kind: "boss_woke" | "boss_slept" | "boss_raged" | "boss_opened"; id: string }
  | { kind: "boss_attack"; id: string; attack: Attack }
  | { kind: "boss_struck"; id: string; attack: Attack; at: Cell }
  | { kind: "boss_wounded" | "boss_parried" | "boss_slain"; id: string; at: Cell };

/** How far a tick is from one to another, from 0 to 1. */
export function shareOf(tick: number, from: number, to: number): number {
  return Math.min(Math.max((tick - from) / Math.max(to - from, 1), 0), 1);
}
