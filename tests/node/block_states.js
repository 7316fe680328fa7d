// Prints what minecraft-data knows of each block of a version: its light, and each state's boxes.
import minecraftData from "minecraft-data";

const data = minecraftData(process.argv[2]);
const { blocks: collisions, shapes } = data.blockCollisionShapes;

function textOf(block, number) {
  const pairs = block.states.toReversed().map((state) => {
    const values = state.values ?? ["true", "false"];
    const value = values[number % values.length];
    number = Math.floor(number / values.length);
    return `${state.name}=${value}`;
  });
  return `minecraft:${block.name}` + (pairs.length ? `[${pairs.sort().join(",")}]` : "");
}

const blocks = data.blocksArray.map((block) => {
  const states = {};
  for (let number = 0; number <= block.maxStateId - block.minStateId; number++) {
    const shape = collisions[block.name];
    states[textOf(block, number)] = Array.isArray(shape) ? shape[number] : shape;
  }
  const usual = textOf(block, block.defaultState - block.minStateId);
  return { name: block.name, light: block.emitLight, usual, states };
});
console.log(JSON.stringify({ blocks, shapes }));
