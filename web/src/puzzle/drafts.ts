/** The list of drafts: levels painted outside the pack, and levels taken out of it. */
import { byId, element } from "../shared/dom";
import { counted } from "../shared/words";
import { draftsIn, type Entry, packIn, without, withPacked } from "./entries";
import { entryButton, factsOf, replaceRows, tool } from "./rows";
import { change, watch, work } from "./work";

export function startDrafts(): void {
  byId("delete-drafts").onclick = () => {
    const entries = packIn(work);
    const levels = counted(work.entries.length - entries.length, "level");
    if (confirm(`Delete ${levels} in the drafts for good?`)) change({ entries });
  };
  watch((before) => {
    if (work.entries === before.entries && work.id === before.id) return;
    const drafts = draftsIn(work);
    byId("drafts").hidden = !drafts.length;
    byId("drafts-size").textContent = drafts.length.toLocaleString("en");
    const rows = drafts.map((draft, place) => rowOf(draft, drafts.length - place));
    replaceRows(byId("draft-list"), rows);
  });
}

function rowOf(draft: Entry[], number: number): HTMLElement {
  const name = `draft ${number}`;
  const facts =
    draft.length > 1
      ? element("small", { className: "faint" }, `A pack of ${counted(draft.length, "level")}`)
      : factsOf(draft[0].level);
  return element(
    "li",
    { ariaCurrent: draft.some(({ id }) => id === work.id) ? "true" : null },
    entryButton(draft[0], name, `Draft ${number}`, facts),
    tool("+", `Put ${name} in the pack`, () =>
      change({ entries: withPacked(work.entries, draft) }),
    ),
    tool("×", `Delete ${name} for good`, () => change({ entries: without(work.entries, draft) })),
  );
}
