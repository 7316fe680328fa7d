/** The copy of the work in the browser's storage. */
import { byId } from "../shared/dom";
import { recall, store } from "../shared/storage";
import { change, type Work, watch, work } from "./work";

const KEY = "levelsmith.editor";
// A large pack takes too long to write for every cell of a stroke.
const SAVE_AFTER_MS = 200;

let saved: Work;
let queued = false;

export function startSaving(): void {
  load();
  watch(() => {
    if (!queued) setTimeout(save, SAVE_AFTER_MS);
    queued = true;
  });
  // Tabs share one copy, so each follows the others and none overwrites what it never saw.
  addEventListener("storage", (event) => event.key === KEY && event.newValue && load());
  addEventListener("beforeunload", (event) => {
    save();
    if (work !== saved) event.preventDefault();
  });
  addEventListener("pagehide", save);
}

function load(): void {
  change(recall<Work>(KEY) ?? {});
  saved = work;
}

function save(): void {
  queued = false;
  if (work !== saved && store(KEY, work)) saved = work;
  byId("unsaved").hidden = work === saved;
}
