/** Reading the messages that `levelsmith.voxel.mesh_wire` writes. */

export type Cell = [number, number, number];

export const QUAD_BYTES = 16;
export const SHAPE_BYTES = 11;
export const INSTANCE_BYTES = 10;
const PREFIX_BYTES = 12;

interface MaterialFacts {
  name: string;
  color: string;
  kind: "air" | "solid" | "passable" | "water" | "lava";
  resistance: number;
  light: number;
  host: boolean;
  opacity: number;
  glows: boolean;
}

export interface Kit {
  /** Pixels, and voxels, along a texture. */
  side: number;
  span: number;
  materials: MaterialFacts[];
  items: { name: string; color: string; light: number }[];
  /** One RGB picture for each material, top row first. */
  pixels: Uint8Array;
}

export interface BoxMesh {
  lo: Cell;
  hi: Cell;
  opaque: Uint8Array;
  clear: Uint8Array;
  /** The quads of the models that this message introduces. */
  shapes: Map<string, Uint8Array>;
  /** A model with a `material` is drawn in that one's texture, and not in its own colours. */
  models: { name: string; instances: Uint8Array; material?: number }[];
  /** Whatever else the sender put in the header. */
  notes: Record<string, unknown>;
}

interface MeshHeader {
  lo: Cell;
  hi: Cell;
  opaque: number;
  clear: number;
  shapes: { name: string; quads: number }[];
  models: { name: string; count: number }[];
  textured?: Record<string, number>;
}

function* messages<Header>(buffer: ArrayBuffer, tag: string): Generator<[Header, Uint8Array]> {
  const view = new DataView(buffer);
  const text = (at: number, length: number) =>
    new TextDecoder().decode(new Uint8Array(buffer, at, length));
  for (let at = 0; at < buffer.byteLength; ) {
    if (text(at, 4) !== tag) throw new Error(`This is not a ${tag} message.`);
    const headerBytes = view.getUint32(at + 4, true);
    const bodyBytes = view.getUint32(at + 8, true);
    at += PREFIX_BYTES;
    yield [JSON.parse(text(at, headerBytes)), new Uint8Array(buffer, at + headerBytes, bodyBytes)];
    at += headerBytes + bodyBytes;
  }
}

export function readKit(buffer: ArrayBuffer): Kit {
  const [[header, pixels]] = messages<Omit<Kit, "pixels">>(buffer, "LVK1");
  return { ...header, pixels };
}

/** Every mesh in a buffer that holds any number of them, end to end. */
export function readMeshes(buffer: ArrayBuffer): BoxMesh[] {
  return [...messages<MeshHeader>(buffer, "LVM1")].map(([header, body]) => {
    const { lo, hi, opaque, clear, shapes, models, textured = {}, ...notes } = header;
    const materials = new Map(Object.entries(textured));
    let at = 0;
    const take = (length: number) => {
      at += length;
      return body.subarray(at - length, at);
    };
    return {
      lo,
      hi,
      opaque: take(opaque * QUAD_BYTES),
      clear: take(clear * QUAD_BYTES),
      // Copied, since a shape outlives its box.
      shapes: new Map(shapes.map(({ name, quads }) => [name, take(quads * SHAPE_BYTES).slice()])),
      models: models.map(({ name, count }) => ({
        name,
        instances: take(count * INSTANCE_BYTES),
        material: materials.get(name),
      })),
      notes,
    };
  });
}
