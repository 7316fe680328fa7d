/** The pack's list: adding, choosing, reordering and removing levels. */
import { buttonById, byId, element } from "../shared/dom";
import type { Level } from "../shared/levels";
import { capitalized, counted } from "../shared/words";
import { type Entry, newId, packIn, withDraft, without, withPacked } from "./entries";
import { entryButton, factsOf, replaceRows, tool } from "./rows";
import { checkPack, standingOf } from "./standings";
import { change, entryOnBoard, isMaking, lookAt, placeInPack, viewOf, watch, work } from "./work";

const LEVELS_A_PAGE = 50;
const list = byId("levels");
let page = 0;
let shownPlace = -1;
let dragged: number | null = null;

export function startPack(): void {
  buttonById("add").onclick = add;
  buttonById("clear").onclick = () => change({ entries: withDraft(work.entries, packIn(work)) });
  buttonById("earlier").onclick = () => showPage(page - 1);
  buttonById("later").onclick = () => showPage(page + 1);
  buttonById("flawed").onclick = lookAtNextFlawed;
  watch((before) => {
    // While a level is being made, the one on the board is not the one that the user means.
    buttonById("add").disabled = buttonById("try").disabled = !work.level || isMaking();
    if (work.entries !== before.entries || work.id !== before.id || !before.level) showPack();
  });
}

/** Add levels at the end, and put the first of them on the board. */
export function append(levels: Level[], name = work.name): void {
  const added = levels.map((level) => ({ id: newId(), level }));
  change({ entries: withPacked(work.entries, added), ...viewOf(added[0]), name });
}

/** A draft moves into the pack. Any other level is copied there. */
function add(): void {
  if (!work.level) return;
  const kept = entryOnBoard();
  const entry = kept?.draft ? kept : { id: newId(), level: work.level };
  change({ entries: withPacked(work.entries, [entry]), id: entry.id });
}

function showPack(): void {
  const [size, place] = [packIn(work).length, placeInPack()];
  const otherTitle = entryOnBoard() ? "Draft" : "New level";
  byId("title").textContent = place < 0 ? otherTitle : `Level ${place + 1}`;
  buttonById("add").textContent = place < 0 ? "Add to pack" : "Add a copy";
  buttonById("clear").disabled = buttonById("play").disabled = !size;
  byId("pack-size").textContent = counted(size, "level");
  byId("pack-empty").hidden = size > 0;
  const turned = place >= 0 && place !== shownPlace;
  shownPlace = place;
  showPage(turned ? Math.floor(place / LEVELS_A_PAGE) : page);
  const row = list.querySelector<HTMLElement>("[aria-current]");
  if (turned && row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

function showPage(wanted: number): void {
  const pack = packIn(work);
  const pages = Math.ceil(pack.length / LEVELS_A_PAGE);
  page = Math.max(0, Math.min(wanted, pages - 1));
  const first = page * LEVELS_A_PAGE;
  const shown = pack.slice(first, first + LEVELS_A_PAGE);
  const rows = shown.map((entry, offset) => rowOf(entry, first + offset, pack.length));
  replaceRows(list, rows);
  byId("pages").hidden = pages < 2;
  byId("page").textContent = `Page ${page + 1} of ${pages}`;
  [buttonById("earlier").disabled, buttonById("later").disabled] = [page === 0, page === pages - 1];
  showStandings();
  const pageFirst = pack.slice(first).concat(pack.slice(0, first));
  checkPack(pageFirst, showStandings);
}

/** The rows stay in place, since replacing one would lose a click or a drag that is under way. */
function showStandings(): void {
  const standings = packIn(work).map(({ level }) => standingOf(level));
  for (const [offset, flag] of list.querySelectorAll<HTMLElement>(".flag").entries()) {
    const standing = standings[page * LEVELS_A_PAGE + offset];
    flag.textContent = standing?.words ?? "";
    flag.title = capitalized(standing?.reason ?? "");
    flag.className = `flag ${standing?.tone ?? ""}`;
    flag.closest("button")?.setAttribute("aria-description", flag.textContent);
  }
  const flawed = standings.filter((standing) => standing !== undefined);
  const button = buttonById("flawed");
  button.hidden = !flawed.length;
  button.className = `badge ${flawed.some(({ tone }) => tone === "bad") ? "bad" : "warn"}`;
  button.textContent = `${flawed.length.toLocaleString("en")} flagged`;
}

function lookAtNextFlawed(): void {
  const [pack, next] = [packIn(work), placeInPack() + 1];
  const inTurn = pack.slice(next).concat(pack.slice(0, next));
  const flawed = inTurn.find(({ level }) => standingOf(level));
  if (flawed) lookAt(flawed);
}

function rowOf(entry: Entry, place: number, packSize: number): HTMLElement {
  const name = `level ${place + 1}`;
  const nudge = (to: number, way: string) => () => {
    move(place, to);
    const [again, itself] = [`Move level ${to + 1} ${way}`, `Edit level ${to + 1}`].map((label) =>
      list.querySelector<HTMLElement>(`[aria-label="${label}"]:enabled`),
    );
    (again ?? itself)?.focus();
  };
  const flag = element("small", { className: "flag" });
  return element(
    "li",
    {
      ariaCurrent: entry.id === work.id ? "true" : null,
      draggable: true,
      ondragstart: () => {
        dragged = place;
      },
      ondragend: () => {
        dragged = null;
      },
      ondragover: (event) => event.preventDefault(),
      ondrop: () => {
        if (dragged !== null) move(dragged, place);
        dragged = null;
      },
    },
    entryButton(entry, name, capitalized(name), factsOf(entry.level), flag),
    tool("↑", `Move ${name} up`, nudge(place - 1, "up"), place === 0),
    tool("↓", `Move ${name} down`, nudge(place + 1, "down"), place === packSize - 1),
    tool("×", `Remove ${name}`, () => change({ entries: withDraft(work.entries, [entry]) })),
  );
}

function move(from: number, to: number): void {
  if (from === to) return;
  const pack = packIn(work);
  const reordered = pack.toSpliced(from, 1).toSpliced(to, 0, pack[from]);
  change({ entries: reordered.concat(without(work.entries, pack)) });
}
