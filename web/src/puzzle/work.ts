/** The user's work, and the ways back and forth through its changes. */
import type { Level } from "../shared/levels";

export type Fields = Record<string, string | boolean>;

export interface Work {
  fields: Fields;
  level: Level | null;
  pack: Level[];
  /** The place in the pack of the level on the board, if it has one. */
  index: number | null;
  name: string;
}

const BLANK: Work = { fields: {}, level: null, pack: [], index: null, name: "" };
const MOST_UNDOS = 200;

const past: Work[] = [];
const future: Work[] = [];
const listeners: ((before: Work) => void)[] = [];
let lastGesture: unknown;

export let work = BLANK;

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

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
}

/** Replace the level on the board, and in the pack if it belongs there. */
export function changeLevel(level: Level, gesture?: unknown): void {
  const pack = work.index === null ? work.pack : work.pack.with(work.index, level);
  change({ level, pack }, gesture);
}

function travel(from: Work[], to: Work[]): void {
  const next = from.pop();
  if (!next) return;
  to.push(work);
  show(next);
}

function show(next: Work): void {
  const before = work;
  work = next;
  lastGesture = undefined;
  for (const listener of listeners) listener(before);
}
