/** The pack's list: adding, choosing, reordering and removing levels. */
import { byId, element } from "../shared/dom";
import type { Level } from "../shared/pieces";
import { thumbnail } from "./drawing";
import { counted } from "./words";
import { change, watch, work } from "./work";

const PAGE = 50;
const list = byId("levels");
const button = (id: string) => byId<HTMLButtonElement>(id);
const thumbnails = new WeakMap<Level, SVGSVGElement>();
let page = 0;
let dragged: number | null = null;

export function startPack(): void {
  button("add").onclick = () => work.level && append([work.level]);
  button("clear").onclick = () => change({ pack: [], index: null });
  button("earlier").onclick = () => showPage(page - 1);
  button("later").onclick = () => showPage(page + 1);
  watch((before) => {
    const { level, pack, index } = work;
    byId("title").textContent = index === null ? "New level" : `Level ${index + 1}`;
    button("add").textContent = index === null ? "Add to pack" : "Add a copy";
    button("add").disabled = button("try").disabled = !level;
    button("clear").disabled = button("play").disabled = !pack.length;
    byId("pack-size").textContent = counted(pack.length, "level");
    byId("pack-empty").hidden = pack.length > 0;
    const turned = index !== null && index !== before.index;
    showPage(turned ? Math.floor(index / PAGE) : page);
    const row = list.querySelector<HTMLElement>("[aria-current]");
    if (turned && row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  });
}

/** Add levels at the end, and put the first of them on the board. */
export function append(levels: Level[], name = work.name): void {
  change({ pack: work.pack.concat(levels), level: levels[0], index: work.pack.length, name });
}

function showPage(wanted: number): void {
  const pages = Math.ceil(work.pack.length / PAGE);
  page = Math.max(0, Math.min(wanted, pages - 1));
  const shown = work.pack.slice(page * PAGE, (page + 1) * PAGE);
  list.replaceChildren(...shown.map((level, offset) => rowOf(level, page * PAGE + offset)));
  byId("pages").hidden = pages < 2;
  byId("page").textContent = `Page ${page + 1} of ${pages}`;
  [button("earlier").disabled, button("later").disabled] = [page === 0, page === pages - 1];
}

function rowOf(level: Level, index: number): HTMLElement {
  const name = `level ${index + 1}`;
  const tool = (sign: string, ariaLabel: string, onclick: () => void, disabled = false) =>
    element("button", { className: "quiet", ariaLabel, title: ariaLabel, onclick, disabled }, sign);
  const nudge = (to: number, way: string) => () => {
    move(index, to);
    list.querySelector<HTMLElement>(`[aria-label="Move level ${to + 1} ${way}"]`)?.focus();
  };
  const picture = thumbnails.get(level) ?? thumbnail(level);
  thumbnails.set(level, picture);
  const band = level.grade?.band ?? level.difficulty;
  const facts = `${level.width}×${level.height} · ${band ?? counted(level.pieces.length, "block")}`;
  const choose = () => index !== work.index && change({ level, index });
  return element(
    "li",
    {
      ariaCurrent: index === work.index ? "true" : null,
      draggable: true,
      ondragstart: () => {
        dragged = index;
      },
      ondragend: () => {
        dragged = null;
      },
      ondragover: (event) => event.preventDefault(),
      ondrop: () => {
        if (dragged !== null) move(dragged, index);
        dragged = null;
      },
    },
    element(
      "button",
      { className: "quiet entry", ariaLabel: `Edit ${name}`, onclick: choose },
      picture.cloneNode(true),
      element("span", {}, `Level ${index + 1}`, element("small", { className: "faint" }, facts)),
    ),
    tool("↑", `Move ${name} up`, nudge(index - 1, "up"), index === 0),
    tool("↓", `Move ${name} down`, nudge(index + 1, "down"), index === work.pack.length - 1),
    tool("×", `Remove ${name}`, () => move(index, null)),
  );
}

/** Move a level to another place, or out of the pack. The level on the board stays. */
function move(from: number, to: number | null): void {
  if (from === to) return;
  const order = [...work.pack.keys()].toSpliced(from, 1);
  if (to !== null) order.splice(to, 0, from);
  const index = order.indexOf(work.index ?? -1);
  change({ pack: order.map((old) => work.pack[old]), index: index < 0 ? null : index });
}
