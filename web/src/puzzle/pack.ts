/** The pack's list: adding, choosing, reordering and removing levels. */
import { buttonById, byId, element } from "../shared/dom";
import { bandOf, type Level } from "../shared/levels";
import { counted } from "../shared/words";
import { thumbnail } from "./drawing";
import { change, watch, work } from "./work";

const LEVELS_A_PAGE = 50;
const list = byId("levels");
const buttons = () => [...list.querySelectorAll("button")];
const thumbnails = new WeakMap<Level, SVGSVGElement>();
let page = 0;
let dragged: number | null = null;

export function startPack(): void {
  buttonById("add").onclick = () => work.level && append([work.level]);
  buttonById("clear").onclick = () => change({ pack: [], index: null });
  buttonById("earlier").onclick = () => showPage(page - 1);
  buttonById("later").onclick = () => showPage(page + 1);
  watch((before) => {
    const { level, pack, index } = work;
    byId("title").textContent = index === null ? "New level" : `Level ${index + 1}`;
    buttonById("add").textContent = index === null ? "Add to pack" : "Add a copy";
    buttonById("add").disabled = buttonById("try").disabled = !level;
    buttonById("clear").disabled = buttonById("play").disabled = !pack.length;
    byId("pack-size").textContent = counted(pack.length, "level");
    byId("pack-empty").hidden = pack.length > 0;
    const turned = index !== null && index !== before.index;
    showPage(turned ? Math.floor(index / LEVELS_A_PAGE) : page);
    const row = list.querySelector<HTMLElement>("[aria-current]");
    if (turned && row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  });
}

/** Add levels at the end, and put the first of them on the board. */
export function append(levels: Level[], name = work.name): void {
  change({ pack: work.pack.concat(levels), level: levels[0], index: work.pack.length, name });
}

function showPage(wanted: number): void {
  const pages = Math.ceil(work.pack.length / LEVELS_A_PAGE);
  page = Math.max(0, Math.min(wanted, pages - 1));
  const shown = work.pack.slice(page * LEVELS_A_PAGE, (page + 1) * LEVELS_A_PAGE);
  const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
  list.replaceChildren(
    ...shown.map((level, offset) => rowOf(level, page * LEVELS_A_PAGE + offset)),
  );
  // The rows are new, so the keyboard needs its place back.
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
  byId("pages").hidden = pages < 2;
  byId("page").textContent = `Page ${page + 1} of ${pages}`;
  [buttonById("earlier").disabled, buttonById("later").disabled] = [page === 0, page === pages - 1];
}

function rowOf(level: Level, index: number): HTMLElement {
  const name = `level ${index + 1}`;
  const tool = (sign: string, ariaLabel: string, onclick: () => void, disabled = false) =>
    element("button", { className: "quiet", ariaLabel, title: ariaLabel, onclick, disabled }, sign);
  const nudge = (to: number, way: string) => () => {
    move(index, to);
    const [again, entry] = [`Move level ${to + 1} ${way}`, `Edit level ${to + 1}`].map((label) =>
      buttons().find((each) => each.ariaLabel === label && !each.disabled),
    );
    (again ?? entry)?.focus();
  };
  const picture = thumbnails.get(level) ?? thumbnail(level);
  thumbnails.set(level, picture);
  const band = bandOf(level);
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
