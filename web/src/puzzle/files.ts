/** Opening and downloading. Files pass as bytes, and the server reads and writes them. */
import { call, messageOf, request } from "../shared/api";
import { byId, download, element } from "../shared/dom";
import type { Pack } from "../shared/pieces";
import { append } from "./pack";
import { complain } from "./words";
import { change, packOf, watch, work } from "./work";

const TITLES: Record<string, string> = {
  ".json": "JSON",
  ".jsonl": "JSON Lines",
  ".codes": "Level codes",
  ".txt": "Unity game",
  ".png": "PNG sheet",
  ".svg": "SVG sheet",
  ".pdf": "PDF to print",
  ".zip": "Offline game",
};

const file = byId<HTMLInputElement>("file");
const name = byId<HTMLInputElement>("name");
const code = byId<HTMLInputElement>("code");
const format = byId<HTMLSelectElement>("format");

export function startFiles(): void {
  byId("open").onclick = () => file.click();
  file.onchange = async () => {
    await openFiles(file.files);
    file.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFiles(event.dataTransfer.files);
  });
  byId("code-form").onsubmit = (event) => {
    event.preventDefault();
    attempt("open", async () => {
      const path = `puzzles/code/${encodeURIComponent(code.value)}`;
      append((await call<Pack>(path)).levels);
      code.value = "";
    });
  };
  name.oninput = () => change({ name: name.value }, name);
  byId("download").onclick = () => attempt("download", save);
  watch(() => {
    if (name.value !== work.name) name.value = work.name;
    byId("download").textContent = work.pack.length ? "Download pack" : "Download this level";
  });
  attempt("download", listFormats);
}

async function attempt(id: string, job: () => Promise<void>): Promise<void> {
  const button = byId<HTMLButtonElement>(id);
  const spinner = element("span", { className: "spinner" });
  complain("pack-problem");
  button.disabled = true;
  button.prepend(spinner);
  await job().catch((error) => complain("pack-problem", messageOf(error).replace(/^body: /, "")));
  spinner.remove();
  button.disabled = false;
}

async function listFormats(): Promise<void> {
  const formats = await call<{ name: string; extension: string }[]>("puzzles/formats");
  for (const each of formats)
    format.add(new Option(TITLES[each.extension] ?? each.name, each.name));
}

function openFiles(files: FileList | null): Promise<void> {
  const chosen = [...(files ?? [])];
  return attempt("open", async () => {
    for (const each of chosen) {
      const { levels } = await call<Pack>("puzzles/open", each);
      append(levels, work.name || each.name.replace(/\.\w+$/, "").slice(0, name.maxLength));
    }
  });
}

async function save(): Promise<void> {
  const levels = work.pack.length || !work.level ? work.pack : [work.level];
  const path = `puzzles/export/${format.value}?${new URLSearchParams({ name: work.name })}`;
  const response = await request(path, packOf(levels));
  const [, spelled] = (response.headers.get("Content-Disposition") ?? "").split("UTF-8''");
  download(await response.blob(), decodeURIComponent(spelled));
}
