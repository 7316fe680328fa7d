/** The user's work, and the ways back and forth through its changes. */
import type { Level } from "../shared/levels";
import { type Collection, type Entry, newId, packIn, withDraft } from "./entries";
import type { Fields } from "./fields";

/** What one tab shows. Other tabs leave it alone. */
export interface View {
  level: Level | null;
  /** The entry that holds the level on the board. A newly generated level has none. */
  id: string | null;
  /** The form as it was typed to make this level. Without it, the form describes the level. */
  fields: Fields | null;
  /** Settings in the form that have not made the level on the board. */
  unmet: { fields: Fields; state: "making" | "refused" | "left over" } | null;
  /** The text last typed into the Board box, which another level's board may have replaced. */
  typedBoard: string;
}

export type Work = Collection & View;

interface Step {
  before: Work;
  after: Work;
}

const BLANK: Work = {
  entries: [],
  name: "",
  level: null,
  id: null,
  fields: null,
  unmet: null,
  typedBoard: "",
};
const MOST_UNDOS = 200;

const past: Step[] = [];
const future: Step[] = [];
const listeners: ((before: Work) => void)[] = [];
let lastGesture: unknown;

export let work = BLANK;

export const isMaking = () => work.unmet?.state === "making";
export const entryOnBoard = () => work.entries.find(({ id }) => id === work.id);
/** The place in the pack of the level on the board, or -1. */
export const placeInPack = () => packIn(work).findIndex(({ id }) => id === work.id);

export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const undo = () => travel(past, future, "before");
export const redo = () => travel(future, past, "after");

/** Hear of each change, starting with the work as it stands. */
export function watch(listener: (before: Work) => void): void {
  listeners.push(listener);
  listener(BLANK);
}

/** Changes in a row with the same `gesture`, such as one stroke of the brush, undo as one. */
export function change(patch: Partial<Work>, gesture?: unknown): void {
  const continued = gesture !== undefined && gesture === lastGesture ? past.pop() : undefined;
  const after = { ...work, ...patch };
  if (work.level) remember({ before: continued?.before ?? work, after });
  future.length = 0;
  lastGesture = gesture;
  show(after);
}

/** A change that Undo and Redo know nothing of. */
export function changeQuietly(patch: Partial<Work>): void {
  show({ ...work, ...patch });
}

/** Edit the level on the board. One that is kept nowhere yet becomes a draft. */
export function changeLevel(level: Level, gesture?: unknown): void {
  const kept = entryOnBoard();
  const id = kept?.id ?? newId();
  const entries = kept
    ? work.entries.map((entry) => (entry === kept ? { ...kept, level } : entry))
    : withDraft(work.entries, [{ id, level }]);
  const fields = level.seed === undefined ? null : work.fields;
  change({ entries, ...viewOf({ id, level }), fields }, gesture);
}

/** The part of a change that puts an entry on the board. */
export function viewOf({ id, level }: Entry): Partial<View> {
  return { id, level, fields: null, unmet: null };
}

/** Put an entry on the board. Looking changes no level, so whatever could be redone still can. */
export function lookAt(entry: Entry): void {
  const after = { ...work, ...viewOf(entry) };
  // Undo is the only way back to a level that is kept nowhere.
  if (work.level && !entryOnBoard()) remember({ before: work, after });
  lastGesture = undefined;
  show(after);
}

/** Take in another tab's changes, in the history too, so that Undo here never takes them back. */
export function adopt(changes: (collection: Collection) => Collection): void {
  const changed = (old: Work) => ({ ...old, ...changes(old) });
  for (const step of [...past, ...future])
    [step.before, step.after] = [changed(step.before), changed(step.after)];
  show(changed(work));
}

function remember(step: Step): void {
  past.push(step);
  if (past.length > MOST_UNDOS) past.shift();
}

function travel(from: Step[], to: Step[], end: keyof Step): void {
  const step = from.pop();
  if (!step) return;
  to.push(step);
  lastGesture = undefined;
  show({ ...step[end], unmet: null, typedBoard: work.typedBoard });
}

function show(next: Work): void {
  const before = work;
  // Another tab may have edited the entry that is on this tab's board.
  const level = next.entries.find(({ id }) => id === next.id)?.level ?? next.level;
  work = level === next.level ? next : { ...next, level, fields: null };
  for (const listener of listeners) listener(before);
}
