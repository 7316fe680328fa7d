import { messageOf } from "../shared/api";
import { addBar } from "../shared/bar";
import { byId } from "../shared/dom";
import { Game } from "./game";
import { install } from "./install";
import { Progress } from "./progress";
import { isWon, snap } from "./rules";
import { exportedPack, loadPack, query } from "./source";

// Lets the shared fixture run against the very bundle that ships.
Object.assign(window, { levelsmithRules: { snap, isWon } });

const embedded = query.has("embedded");
document.body.classList.toggle("embedded", embedded);
if (exportedPack) install();
else if (!embedded) addBar();

async function start(): Promise<void> {
  const { levels } = await loadPack();
  if (!levels?.length) throw new Error("This pack has no levels.");
  const progress = new Progress(levels, !embedded);
  const asked = Number(query.get("level")) - 1;
  byId("game").hidden = false;
  byId("loading").hidden = true;
  new Game(levels, progress, levels[asked] ? asked : progress.current);
}

start().catch((error) => {
  byId("game").hidden = byId("loading").hidden = true;
  byId("failure").hidden = false;
  byId("cause").textContent = messageOf(error);
});
byId("help").onclick = () => byId<HTMLDialogElement>("manual").showModal();
for (const dialog of document.querySelectorAll("dialog"))
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close();
  };
