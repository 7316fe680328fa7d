/** A world's meshes, added and dropped a box at a time. A box takes at most three draw calls. */
import { type BufferGeometry, Group, type Material, Mesh, Vector3 } from "three";
import { cubeGeometry, modelGeometry } from "./geometry";
import type { Look } from "./look";
import type { BoxMesh } from "./wire";

export class VoxelBox extends Group {
  private readonly offset: Vector3;
  private models?: Mesh;

  constructor(
    readonly mesh: BoxMesh,
    private readonly look: Look,
    private readonly shapes: Map<string, Uint8Array>,
  ) {
    super();
    // The origin lies on the textures' grid, so they run on from box to box however far out.
    const { span } = look.kit;
    this.position.fromArray(mesh.lo.map((part) => Math.floor(part / span) * span));
    this.offset = new Vector3(...mesh.lo).sub(this.position);
    if (mesh.opaque.length) this.draw(cubeGeometry(mesh, mesh.opaque, this.offset), look.opaque);
    if (mesh.clear.length) this.draw(cubeGeometry(mesh, mesh.clear, this.offset), look.clear);
  }

  /** Models hold most of the triangles, so they take memory only while they are shown. */
  showModels(shown: boolean): void {
    if (shown && !this.models && this.mesh.models.length) {
      this.models = this.draw(modelGeometry(this.mesh, this.shapes, this.offset), this.look.models);
    } else if (!shown && this.models) {
      this.models.removeFromParent().geometry.dispose();
      this.models = undefined;
    }
  }

  get hasModels(): boolean {
    return Boolean(this.models);
  }

  /** Leave the models out of the picture, or put them back, without freeing them. */
  drawModels(drawn: boolean): void {
    if (this.models) this.models.visible = drawn;
  }

  release(): void {
    for (const child of this.children) (child as Mesh).geometry.dispose();
    this.removeFromParent();
  }

  private draw(geometry: BufferGeometry, material: Material): Mesh {
    const made = new Mesh(geometry, material);
    this.add(made);
    return made;
  }
}

export class VoxelBoxes extends Group {
  readonly boxes = new Map<string, VoxelBox>();
  /** Every model's shape so far, by name. A sender sends each once. */
  readonly shapes = new Map<string, Uint8Array>();

  constructor(readonly look: Look) {
    super();
  }

  /** Keep a mesh's shapes without showing it, since later meshes may use them. */
  learn(mesh: BoxMesh): void {
    for (const [name, shape] of mesh.shapes) this.shapes.set(name, shape);
  }

  /** Show a mesh in place of any that has the same key, which by default is "x,y,z" of `lo`. */
  put(mesh: BoxMesh, { key = mesh.lo.join(), models = true } = {}): VoxelBox {
    this.learn(mesh);
    this.drop(key);
    const box = new VoxelBox(mesh, this.look, this.shapes);
    box.showModels(models);
    this.boxes.set(key, box);
    this.add(box);
    return box;
  }

  drop(key: string): void {
    this.boxes.get(key)?.release();
    this.boxes.delete(key);
  }

  dropAll(): void {
    for (const key of this.boxes.keys()) this.drop(key);
  }
}
