/** The user's work, its undo history, and its copy in the browser's storage. */
import { byId } from "../shared/dom";
import type { Level, Pack } from "../shared/pieces";

export type Fields = Record<string, string | boolean>;

export interface Work {
  fields: Fields;
  level: Level | null;
  pack: Level[];
  /** The place in the pack of the level on the board, if it has one. */
  index: number | null;
  name: string;
}

const KEY = "levelsmith.editor";
const MOST_UNDOS = 200;

const past: Work[] = [];
const future: Work[] = [];
const listeners: ((before: Work) => void)[] = [];
const BLANK: Work = { fields: {}, level: null, pack: [], index: null, name: "" };
let lastGesture: unknown;
let saveQueued = false;

export let work = stored();

export function packOf(levels: Level[]): Pack {
  return { format: "levelsmith-puzzles", version: 1, levels };
}

/** Hear of each change, starting with the work as it stands. */
export function watch(listener: (before: Work) => void): void {
  listeners.push(listener);
  listener(BLANK);
}

/** Changes in a row with the same `gesture`, such as one stroke of the brush, undo as one. */
export function change(patch: Partial<Work>, gesture?: unknown): void {
  const continues = gesture !== undefined && gesture === lastGesture;
  if (work.level && !continues) past.push(work);
  if (past.length > MOST_UNDOS) past.shift();
  future.length = 0;
  show({ ...work, ...patch });
  lastGesture = gesture;
  queueSave();
}

/** Replace the level on the board, and in the pack if it belongs there. */
export function changeLevel(level: Level, gesture?: unknown): void {
  const pack = work.index === null ? work.pack : work.pack.with(work.index, level);
  change({ level, pack }, gesture);
}

export function startHistory(): void {
  const [undo, redo] = [byId<HTMLButtonElement>("undo"), byId<HTMLButtonElement>("redo")];
  undo.onclick = () => travel(past, future);
  redo.onclick = () => travel(future, past);
  watch(() => {
    [undo.disabled, redo.disabled] = [!past.length, !future.length];
  });
  addEventListener("keydown", (event) => {
    const typing = (event.target as Element).matches("input:not([type=color]), textarea");
    const key = event.key.toLowerCase();
    if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    (event.shiftKey || key === "y" ? redo : undo).click();
  });
  // Tabs share one copy, so each follows the others and none overwrites what it never saw.
  addEventListener("storage", (event) => {
    if (event.key !== KEY || !event.newValue) return;
    past.push(work);
    show(stored());
  });
  addEventListener("beforeunload", (event) => {
    save();
    if (!byId("unsaved").hidden) event.preventDefault();
  });
  addEventListener("pagehide", save);
}

function travel(from: Work[], to: Work[]): void {
  const next = from.pop();
  if (!next) return;
  to.push(work);
  show(next);
  queueSave();
}

function show(next: Work): void {
  const before = work;
  work = next;
  lastGesture = undefined;
  for (const listener of listeners) listener(before);
}

function stored(): Work {
  try {
    return { ...BLANK, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return BLANK;
  }
}

// A large pack takes too long to write for every cell of a stroke.
function queueSave(): void {
  if (!saveQueued) setTimeout(save, 200);
  saveQueued = true;
}

function save(): void {
  if (!saveQueued) return;
  saveQueued = false;
  try {
    localStorage.setItem(KEY, JSON.stringify(work));
    byId("unsaved").hidden = true;
  } catch {
    byId("unsaved").hidden = false;
  }
}
