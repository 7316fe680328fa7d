/** The copy of the work in the browser's storage. */
import { byId } from "../shared/dom";
import { recall, store } from "../shared/storage";
import { type Collection, changesBetween } from "./entries";
import { collectionOf, migrated, type Stored, toStored } from "./stored";
import { adopt, changeQuietly, type View, watch, work } from "./work";

const LEVELS_KEY = "levelsmith.editor";
const VIEW_KEY = "levelsmith.editor.view";
// A large pack takes too long to write for every cell of a stroke.
const SAVE_AFTER_MS = 200;

/** What the storage held when this tab last read or wrote it. */
let stored: Collection = work;
let levelsAreSaved = true;
let viewIsSaved = true;
let queued = false;

export function startSaving(): void {
  load();
  let heard = work;
  watch(() => {
    if (work.entries !== heard.entries || work.name !== heard.name) levelsAreSaved = false;
    if (work !== heard) viewIsSaved = false;
    heard = work;
    if (!queued) setTimeout(save, SAVE_AFTER_MS);
    queued = true;
  });
  addEventListener("storage", (event) => event.key === LEVELS_KEY && followOtherTabs());
  // A page that Back brings out of the browser's cache has heard nothing in the meantime.
  addEventListener("pageshow", (event) => event.persisted && followOtherTabs());
  addEventListener("beforeunload", (event) => {
    if (!save()) event.preventDefault();
  });
  addEventListener("pagehide", save);
}

function load(): void {
  // A reloaded tab has a view of its own. A new one starts from the last that any tab had.
  const view = recall<View>(VIEW_KEY, "sessionStorage") ?? recall<View>(VIEW_KEY);
  const found = recall<Stored>(LEVELS_KEY);
  if (found) stored = collectionOf(found);
  const { entries, name } = stored;
  changeQuietly({ ...view, entries, name, ...(found && migrated(found, entries)) });
  // The ids that a migration gives out must be stored before another tab makes up its own.
  if (found?.level) {
    levelsAreSaved = viewIsSaved = false;
    save();
  }
}

function followOtherTabs(): void {
  const found = recall<Stored>(LEVELS_KEY);
  if (!found) return;
  const [before, wereSaved, viewWasSaved] = [stored, levelsAreSaved, viewIsSaved];
  stored = collectionOf(found);
  adopt(changesBetween(before, stored));
  // Writing back what was only read would set the tabs answering each other for ever.
  [levelsAreSaved, viewIsSaved] = [wereSaved, viewWasSaved];
}

/** False if some of the work could not be kept. */
function save(): boolean {
  queued = false;
  const { entries, name, ...view } = work;
  if (!levelsAreSaved) {
    const written = toStored({ entries, name });
    levelsAreSaved = store(LEVELS_KEY, written);
    if (levelsAreSaved) stored = collectionOf(written);
  }
  if (!viewIsSaved) {
    store(VIEW_KEY, view, "sessionStorage");
    viewIsSaved = store(VIEW_KEY, view);
  }
  const isSaved = levelsAreSaved && viewIsSaved;
  byId("unsaved").hidden = isSaved;
  return isSaved;
}
