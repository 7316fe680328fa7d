/** Finding the same spot in a tomb that has moved, so that the camera and the cut can follow it. */
import type { Plan } from "./answers";

/**
 * Floors keep to the world's grid and the rest of a tomb does not, so the parts move by different
 * amounts. A height goes with the part that it lies in.
 */
export function carriedHeight(y: number, from: Plan, to: Plan): number {
  const index = from.floors.findLastIndex((slab) => slab < y);
  if (index < 0) return y + to.chamber_y - from.chamber_y;
  const aboveSlab = y - from.floors[index];
  if (aboveSlab > from.pitch) return y + to.ground_y - from.ground_y;
  const slab = to.floors[Math.min(index, to.floors.length - 1)];
  return slab + (aboveSlab * to.pitch) / from.pitch;
}

export function isSameSize(one: Plan, other: Plan): boolean {
  const height = (plan: Plan) => plan.apex_y - plan.base_y;
  return height(one) === height(other) && one.half_width === other.half_width;
}
