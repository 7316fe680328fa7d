/**
 * Draws a voxel world with three.js, from the bytes of `levelsmith.voxel.mesh_wire`. This folder
 * needs nothing else, so it can be copied into a game.
 *
 *     const bytes = async (path: string) => (await fetch(`/api/pyramid/${path}`)).arrayBuffer();
 *     const look = new Look(readKit(await bytes("kit?seed=7")));
 *     const boxes = new VoxelBoxes(look);
 *     scene.add(boxes);
 *     for (const mesh of readMeshes(await bytes("meshes/0/0/1?seed=7"))) boxes.put(mesh);
 *     look.lighting.time.value = performance.now() / 1000;
 *     boxes.drop("0,0,16");
 *
 * `new Look(kit, lighting, { cutaway: true })` draws nothing from the height `lighting.cut` up.
 */
export { VoxelBox, VoxelBoxes } from "./boxes";
export { createLighting, type Lighting, Look } from "./look";
export { type BoxMesh, type Cell, type Kit, readKit, readMeshes } from "./wire";
