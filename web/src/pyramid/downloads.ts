/** A button for the settings, the heightmap and each export. */
import { request } from "../shared/api";
import { byId, download, element } from "../shared/dom";
import type { Address } from "./address";

export function addDownloads(
  formats: string[],
  address: Address,
  failed: (error: unknown) => void,
): void {
  const button = (label: string, path: () => string, id = "") => {
    const made = element("button", { type: "button", id }, label);
    made.onclick = async () => {
      const spinner = made.appendChild(element("span", { className: "spinner" }));
      made.disabled = true;
      await save(path()).catch(failed);
      spinner.remove();
      made.disabled = false;
    };
    return made;
  };
  byId("downloads").append(
    button("Settings", () => `pyramid/settings.toml?${address.query}`),
    ...formats.map((name) => button(`.${name}`, () => `pyramid/export/${name}?${address.query}`)),
    button("Heightmap", () => `heightmaps/${address.heightmap}`, "save-heightmap"),
  );
}

async function save(path: string): Promise<void> {
  const response = await request(path);
  const [, name] = response.headers.get("Content-Disposition")?.split("UTF-8''") ?? [];
  download(await response.blob(), decodeURIComponent(name ?? "tomb"));
}
