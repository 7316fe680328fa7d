/** The levels that the user keeps, in the pack or as drafts. Every tab shares them. */
import type { Level } from "../shared/levels";

export interface Entry {
  /** Stays the same through edits and moves, so that a tab can follow the level on its board. */
  id: string;
  level: Level;
  /** Absent for a level in the pack. Levels that left the pack together have the same value. */
  draft?: string;
}

export interface Collection {
  entries: Entry[];
  name: string;
}

export function newId(): string {
  return Math.random().toString(36).slice(2);
}

export function packIn({ entries }: Collection): Entry[] {
  return entries.filter((entry) => !entry.draft);
}

/** The drafts, newest first. A cleared pack is one draft of many levels. */
export function draftsIn({ entries }: Collection): Entry[][] {
  const drafts = new Map<string, Entry[]>();
  for (const entry of entries)
    if (entry.draft && !drafts.get(entry.draft)?.push(entry)) drafts.set(entry.draft, [entry]);
  return [...drafts.values()].reverse();
}

export function without(entries: Entry[], unwanted: Entry[]): Entry[] {
  const ids = new Set(unwanted.map(({ id }) => id));
  return entries.filter(({ id }) => !ids.has(id));
}

/** Put some entries, new or not, at the end of the pack. */
export function withPacked(entries: Entry[], packed: Entry[]): Entry[] {
  return without(entries, packed).concat(packed.map(({ id, level }) => ({ id, level })));
}

/** Make one draft of some entries, new or not. */
export function withDraft(entries: Entry[], drafted: Entry[]): Entry[] {
  const draft = newId();
  return without(entries, drafted).concat(drafted.map((entry) => ({ ...entry, draft })));
}

/**
 * What turned `before` into `after`, as a function that does the same to another collection and
 * leaves the rest of it alone.
 */
export function changesBetween(before: Collection, after: Collection) {
  const textOf = ({ level, draft }: Entry) => JSON.stringify([level, draft]);
  const oldTexts = new Map(before.entries.map((entry) => [entry.id, textOf(entry)]));
  const changed = after.entries.filter((entry) => textOf(entry) !== oldTexts.get(entry.id));
  const changedById = new Map(changed.map((entry) => [entry.id, entry]));
  const deleted = without(before.entries, after.entries);
  const isReordered = without(before.entries, deleted).some(
    ({ id }, place) => id !== after.entries[place].id,
  );
  const places = new Map(after.entries.map(({ id }, place) => [id, place]));
  const placeOf = ({ id }: Entry) => places.get(id) ?? places.size;

  return (other: Collection): Collection => {
    const entries = without(other.entries, deleted)
      .map((entry) => changedById.get(entry.id) ?? entry)
      .concat(without(changed, other.entries));
    if (isReordered) entries.sort((first, second) => placeOf(first) - placeOf(second));
    return { entries, name: after.name === before.name ? other.name : after.name };
  };
}
