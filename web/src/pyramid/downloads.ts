/** A button for the settings, the heightmap and each export. */
import { download } from "../shared/api";
import { byId, element, whileBusy } from "../shared/dom";
import type { Address } from "./address";

export function addDownloads(
  formats: string[],
  address: Address,
  failed: (error: unknown) => void,
): void {
  const button = (label: string, path: () => string, id = "") => {
    const made = element("button", { type: "button", id }, label);
    made.onclick = () => whileBusy(made, download(path())).catch(failed);
    return made;
  };
  byId("downloads").append(
    button("Settings", () => `pyramid/settings.toml?${address.query}`),
    ...formats.map((name) => button(`.${name}`, () => `pyramid/export/${name}?${address.query}`)),
    button("Heightmap", () => `heightmaps/${address.heightmap}`, "save-heightmap"),
  );
}
