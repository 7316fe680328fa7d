/** Draws a voxel world with three.js, from the bytes of `levelsmith.voxel.mesh_wire`. */
export { VoxelBox, VoxelBoxes } from "./boxes";
export { createLighting, type Lighting, Look } from "./look";
export { type BoxMesh, type Cell, type Kit, readKit, readMeshes } from "./wire";
