/** The proof's route in the 3D view: bright where it can be seen, and faint through stone. */
import { Group, Plane, Vector3 } from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import type { Cell } from "../voxel";

export const ROUTE_COLOR = "#35e0ff";

export class RouteLine extends Group {
  private readonly ceiling = new Plane(new Vector3(0, -1, 0), 1e9);
  private readonly floor = new Plane(new Vector3(0, 1, 0), 1e9);
  private geometry?: LineGeometry;
  private readonly materials = [
    { linewidth: 1.6, opacity: 0.5, depthTest: false, transparent: true },
    { linewidth: 4 },
  ].map(
    (look) =>
      new LineMaterial({ color: ROUTE_COLOR, clippingPlanes: [this.ceiling, this.floor], ...look }),
  );

  /** Draw only the part between two heights. */
  keepWithin(bottom: number, top: number): void {
    this.floor.constant = -bottom;
    this.ceiling.constant = top;
  }

  follow(cells: Cell[]): void {
    this.geometry?.dispose();
    this.clear();
    if (cells.length < 2) return;
    const [first] = cells;
    const bends = cells.filter((cell, at) =>
      cell.some((part, axis) => 2 * part !== cells[at - 1]?.[axis] + cells[at + 1]?.[axis]),
    );
    this.position.fromArray(first).addScalar(0.5);
    this.geometry = new LineGeometry();
    this.geometry.setPositions(
      bends.flatMap((cell) => cell.map((part, axis) => part - first[axis])),
    );
    for (const material of this.materials) this.add(new Line2(this.geometry, material));
  }
}
