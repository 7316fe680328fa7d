/** Rows of quads as vertices. Cubes and models share one layout, and so one shader. */
import { BufferAttribute, BufferGeometry, Sphere, Vector3 } from "three";
import { type BoxMesh, INSTANCE_BYTES, QUAD_BYTES, SHAPE_BYTES } from "./wire";

/** Vertices are counted in microvoxels. */
export const MICRO = 16;

// For each face, its corners on a unit cube, anticlockwise from outside.
const CORNERS = [
  [1, 0, 1, 1, 0, 0, 1, 1, 0, 1, 1, 1],
  [0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0],
  [0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 0],
  [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1],
  [0, 0, 1, 1, 0, 1, 1, 1, 1, 0, 1, 1],
  [1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0],
];
// The face that each becomes after a quarter turn.
const TURNED = [5, 4, 2, 3, 0, 1];
const TRIANGLES = [0, 1, 2, 0, 2, 3];
// The share of its light, in 255ths, that a corner keeps at each occlusion.
const OPENNESS = [255, 180, 135, 98];
const MODEL_OPENNESS = 235;
const HOLLOW_OPENNESS = 140;

class Vertices {
  /** x, y, z and face. */
  readonly corners: Uint16Array;
  /** A model's colour, then a cube's material. */
  readonly paints: Uint8Array;
  /** Openness, sky and glow in quarter levels, and whether a model glows. */
  readonly shades: Uint8Array;
  readonly indices: Uint16Array | Uint32Array;

  constructor(quads: number) {
    this.corners = new Uint16Array(quads * 16);
    this.paints = new Uint8Array(quads * 16);
    this.shades = new Uint8Array(quads * 16);
    this.indices = quads * 4 < 2 ** 16 ? new Uint16Array(quads * 6) : new Uint32Array(quads * 6);
  }

  join(quad: number, first: number): void {
    for (let i = 0; i < 6; i++)
      this.indices[quad * 6 + i] = quad * 4 + ((TRIANGLES[i] + first) & 3);
  }

  geometry(box: Pick<BoxMesh, "lo" | "hi">, offset: Vector3): BufferGeometry {
    const made = new BufferGeometry();
    made.setAttribute("corner", new BufferAttribute(this.corners, 4));
    made.setAttribute("paint", new BufferAttribute(this.paints, 4));
    made.setAttribute("shade", new BufferAttribute(this.shades, 4));
    made.setIndex(new BufferAttribute(this.indices, 1));
    const half = new Vector3(...box.hi).sub(new Vector3(...box.lo)).multiplyScalar(0.5);
    made.boundingSphere = new Sphere(half.clone().add(offset), half.length());
    return made;
  }
}

/** `offset` is where the box's first cell lies from the geometry's origin. */
export function cubeGeometry(box: BoxMesh, rows: Uint8Array, offset: Vector3): BufferGeometry {
  const count = rows.length / QUAD_BYTES;
  const vertices = new Vertices(count);
  const { corners, paints, shades } = vertices;
  const shift = offset.toArray();
  for (let quad = 0; quad < count; quad++) {
    const row = quad * QUAD_BYTES;
    const face = rows[row + 3];
    let lean = 0;
    for (let corner = 0; corner < 4; corner++) {
      const at = quad * 16 + corner * 4;
      for (let axis = 0; axis < 3; axis++) {
        const reach = rows[row + 4 + axis] * CORNERS[face][corner * 3 + axis];
        corners[at + axis] = (shift[axis] + rows[row + axis] + reach) * MICRO;
      }
      corners[at + 3] = face;
      paints[at + 3] = rows[row + 7];
      const low = rows[row + 8 + corner * 2];
      shades[at] = OPENNESS[low & 3];
      shades[at + 1] = low >> 2;
      shades[at + 2] = rows[row + 9 + corner * 2];
      lean += (corner & 1 ? 1 : -1) * (shades[at] + shades[at + 1] + shades[at + 2]);
    }
    // The diagonal joins the brighter pair, so a shadow has one shape whichever way it faces.
    vertices.join(quad, lean > 0 ? 1 : 0);
  }
  return vertices.geometry(box, offset);
}

/** All of a box's models in one geometry. Hundreds of kinds would each cost a draw call. */
export function modelGeometry(
  box: Pick<BoxMesh, "lo" | "hi" | "models">,
  shapes: Map<string, Uint8Array>,
  offset: Vector3,
): BufferGeometry {
  const groups = box.models.map(({ name, instances, material = 0 }) => {
    const shape = shapes.get(name);
    if (!shape) throw new Error(`No shape was sent for the model ${name}.`);
    return { shape, instances, material };
  });
  const bytes = groups.reduce((sum, each) => sum + each.shape.length * each.instances.length, 0);
  const vertices = new Vertices(bytes / SHAPE_BYTES / INSTANCE_BYTES);
  const { corners, paints, shades } = vertices;
  let quad = 0;
  for (const { shape, instances, material } of groups) {
    for (let place = 0; place < instances.length; place += INSTANCE_BYTES) {
      const turns = instances[place + 3];
      for (let row = 0; row < shape.length; row += SHAPE_BYTES) {
        const unit = CORNERS[shape[row + 3]];
        let face = shape[row + 3];
        for (let turn = 0; turn < turns; turn++) face = TURNED[face];
        const openness = material ? blockOpenness(shape, row) : MODEL_OPENNESS;
        const light = instances[place + 4 + face];
        for (let corner = 0; corner < 4; corner++) {
          let x = shape[row] + shape[row + 4] * unit[corner * 3];
          const y = shape[row + 1] + shape[row + 5] * unit[corner * 3 + 1];
          let z = shape[row + 2] + shape[row + 6] * unit[corner * 3 + 2];
          for (let turn = 0; turn < turns; turn++) {
            const before = x;
            x = z;
            z = MICRO - before;
          }
          const at = quad * 16 + corner * 4;
          corners[at] = (offset.x + instances[place]) * MICRO + x;
          corners[at + 1] = (offset.y + instances[place + 1]) * MICRO + y;
          corners[at + 2] = (offset.z + instances[place + 2]) * MICRO + z;
          corners[at + 3] = face;
          for (let channel = 0; channel < 3; channel++)
            paints[at + channel] = shape[row + 8 + channel];
          paints[at + 3] = material;
          shades[at] = openness;
          shades[at + 1] = (light >> 4) * 4;
          shades[at + 2] = (light & 15) * 4;
          shades[at + 3] = shape[row + 7];
        }
        vertices.join(quad++, 0);
      }
    }
  }
  return vertices.geometry(box, offset);
}

/** A textured model looks like a cube on the sides of its cell, and is darker within them. */
function blockOpenness(shape: Uint8Array, row: number): number {
  const face = shape[row + 3];
  const axis = face >> 1;
  const plane = shape[row + axis] + (face & 1 ? 0 : shape[row + 4 + axis]);
  return plane % MICRO ? HOLLOW_OPENNESS : OPENNESS[0];
}

/** One shape alone, in the cell at the origin. */
export function shapeGeometry(rows: Uint8Array): BufferGeometry {
  const models = [{ name: "", instances: new Uint8Array(INSTANCE_BYTES) }];
  return modelGeometry(
    { lo: [0, 0, 0], hi: [1, 1, 1], models },
    new Map([["", rows]]),
    new Vector3(),
  );
}
