// Reads a .schem with prismarine-schematic. Cells go to a second file, as 16-bit palette indices.
import { readFileSync, writeFileSync } from "node:fs";
import minecraftData from "minecraft-data";
import nbt from "prismarine-nbt";
import { Schematic } from "prismarine-schematic";

const [path, cellsPath] = process.argv.slice(2);
const bytes = readFileSync(path);
const { parsed } = await nbt.parse(bytes);
const { BlockData, ...tags } = nbt.simplify(parsed);
const schematic = await Schematic.read(bytes);
const data = minecraftData(schematic.version);
writeFileSync(cellsPath, Uint16Array.from(schematic.blocks));

const palette = schematic.palette.map((id) => {
  const block = schematic.Block.fromStateId(id, 0);
  return { name: block.name, state: block.getProperties(), solid: block.boundingBox === "block" };
});
const { size, offset } = schematic;
const version = data.version.minecraftVersion;
console.log(JSON.stringify({ root: parsed.name, tags, size, offset, version, palette }));
