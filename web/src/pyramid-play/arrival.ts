/** Arriving at a place by teleport. */
import type { Place } from "../shared/places";
import type { State } from "./messages";

export function standsAt({ eye }: State, { position: [x, y, z] }: Place): boolean {
  return Math.floor(eye[0]) === x && Math.floor(eye[2]) === z && eye[1] > y;
}

/** Face into a room, up a stair or along a passage, and otherwise north. */
export function yawAt({ kind, position: [x, , z], lo, hi, top, facing }: Place): number {
  if (kind === "room" && lo && hi)
    return Math.atan2(x - (lo[0] + hi[0] - 1) / 2, z - (lo[2] + hi[2] - 1) / 2);
  if (top) return Math.atan2(x - top[0], z - top[2]);
  return facing ? Math.atan2(-facing[0], -facing[1]) : 0;
}
