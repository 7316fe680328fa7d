/** The form in which the pack and the drafts lie in the browser's storage. */
import type { Level } from "../shared/levels";
import { type Collection, draftsIn, type Entry, newId, packIn, withDraft } from "./entries";
import { type Fields, fieldsOf } from "./fields";
import type { Work } from "./work";

export interface Stored {
  name: string;
  pack: Level[];
  /** The id of each level of the pack. */
  ids?: string[];
  drafts?: Entry[];
  /** Release 0.1.0 had no ids or drafts, and kept its form and its board here. */
  fields?: Fields;
  level?: Level | null;
  index?: number | null;
}

export function toStored(collection: Collection): Stored {
  const pack = packIn(collection);
  return {
    name: collection.name,
    pack: pack.map(({ level }) => level),
    ids: pack.map(({ id }) => id),
    drafts: draftsIn(collection).reverse().flat(),
  };
}

export function collectionOf({ name, pack, ids, drafts = [] }: Stored): Collection {
  const packed = pack.map((level, place) => ({ id: ids?.[place] ?? newId(), level }));
  return { name, entries: packed.concat(drafts) };
}

/** The form and the board of release 0.1.0. A level that was outside its pack becomes a draft. */
export function migrated({ fields = {}, level, index }: Stored, entries: Entry[]): Partial<Work> {
  if (!level) return {};
  const packed = typeof index === "number" ? entries[index] : undefined;
  const id = packed?.id ?? newId();
  const agrees = Object.entries(fieldsOf(level)).every(
    ([name, value]) => value === (fields[name] ?? value),
  );
  return {
    entries: packed ? entries : withDraft(entries, [{ id, level }]),
    level,
    id,
    fields: null,
    unmet: agrees ? null : { fields, state: "left over" },
    typedBoard: String(fields.board ?? ""),
  };
}
