// Loads each .vox with three.js and prints where its scene puts things. Beside each file it writes
// FILE.cells: the x, y, z and 0xAABBGGRR of every voxel in three's own axes, as 32-bit integers.
import { readFileSync, writeFileSync } from "node:fs";
import { Box3, Vector3 } from "three";
import { VOXLoader } from "three/addons/loaders/VOXLoader.js";

function read(path) {
  const { chunks, scene } = new VOXLoader().parse(new Uint8Array(readFileSync(path)).buffer);
  const meshes = [];
  scene.traverse((object) => object.isMesh && meshes.push(object));
  if (meshes.length !== chunks.length) throw new Error("not every model is in the scene once");
  const cells = new Int32Array(chunks.reduce((sum, chunk) => sum + chunk.data.length, 0));
  let at = 0;
  chunks.forEach(({ data, size, palette }, n) => {
    const middle = meshes[n].getWorldPosition(new Vector3());
    for (let i = 0; i < data.length; i += 4) {
      if (data[i] >= size.x || data[i + 1] >= size.y || data[i + 2] >= size.z) {
        throw new Error("a voxel lies outside its model");
      }
      cells[at++] = middle.x + data[i] - size.x / 2;
      cells[at++] = middle.y + data[i + 2] - size.z / 2;
      cells[at++] = middle.z - data[i + 1] + size.y / 2 - 1;
      cells[at++] = palette[data[i + 3]];
    }
  });
  writeFileSync(`${path}.cells`, cells);
  const drawn = new Box3().setFromObject(scene);
  return {
    sizes: chunks.map(({ size }) => [size.x, size.y, size.z]),
    drawn: drawn.isEmpty() ? null : [drawn.min.toArray(), drawn.max.toArray()],
  };
}

console.log(JSON.stringify(process.argv.slice(2).map(read)));
