/** A button for the settings, the heightmap and each export, and what is said if one is refused. */
import { call, download, messageOf } from "../shared/api";
import { byId, element, whileBusy } from "../shared/dom";
import type { Address } from "./address";
import type { Verdict } from "./answers";
import { failuresInWords } from "./findings";

export function addDownloads(formats: string[], address: Address): void {
  function button(label: string, save: (query: string) => Promise<void>, id = ""): HTMLElement {
    const made = element("button", { type: "button", id }, label);
    made.onclick = () => {
      const { query } = address;
      const failed = (error: unknown) => showProblem(query, element("p", {}, messageOf(error)));
      // The button that downloads all the same stands in the notice, and must stay while it works.
      if (!byId("download-problem").contains(made)) hideDownloadProblem();
      whileBusy(made, save(query)).catch(failed);
    };
    return made;
  }

  function showProblem(query: string, ...parts: Node[]): void {
    if (query !== address.query) return;
    byId("download-problem").replaceChildren(...parts);
    byId("download-problem").hidden = false;
  }

  async function saveExport(format: string, query: string): Promise<void> {
    const path = `pyramid/export/${format}?${query}`;
    try {
      await download(path);
    } catch (error) {
      const verdict = await call<Verdict>(`pyramid/check?${query}`).catch(() => undefined);
      if (!verdict || verdict.ok) throw error;
      const saveUnproved = () => download(`${path}&unproved=true`).then(hideDownloadProblem);
      showProblem(
        query,
        element("strong", {}, "Not downloaded: this tomb fails its proof."),
        element("ul", {}, ...failuresInWords(verdict).map((text) => element("li", {}, text))),
        button(`Download the .${format} all the same`, saveUnproved),
      );
    }
  }

  byId("downloads").append(
    button("Settings", (query) => download(`pyramid/settings.toml?${query}`)),
    ...formats.map((format) => button(`.${format}`, (query) => saveExport(format, query))),
    button("Heightmap", () => download(`heightmaps/${address.heightmap}`), "save-heightmap"),
  );
}

export function hideDownloadProblem(): void {
  byId("download-problem").hidden = true;
}
