// Prints, for each .glb named, the errors and warnings of Khronos's validator.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const WARNING = 1;
const reports = [];
for (const path of process.argv.slice(2)) {
  const { issues, info } = await validator.validateBytes(new Uint8Array(readFileSync(path)), {
    maxIssues: 0,
    writeTimestamp: false,
  });
  const faults = issues.messages.filter((message) => message.severity <= WARNING);
  reports.push({ faults: faults.slice(0, 20), triangles: info?.totalTriangleCount });
}
console.log(JSON.stringify(reports));
