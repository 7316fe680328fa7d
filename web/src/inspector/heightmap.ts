/** Uploading a heightmap, and going back to the generator's own terrain. */
import { call, messageOf } from "../shared/api";
import { byId, notify, whileBusy } from "../shared/dom";

/** `changed` is given the digest of an upload, or null for none. */
export function addHeightmapButtons(changed: (digest: string | null) => void): void {
  const upload = byId<HTMLInputElement>("heightmap");
  byId("choose-heightmap").onclick = () => upload.click();
  byId("drop-heightmap").onclick = () => changed(null);
  upload.onchange = async () => {
    const [file] = upload.files ?? [];
    if (!file) return;
    notify("upload-problem");
    const path = `heightmaps?${new URLSearchParams({ name: file.name })}`;
    const uploading = call<{ digest: string }>(path, file).then(
      ({ digest }) => changed(digest),
      (error) => notify("upload-problem", messageOf(error)),
    );
    await whileBusy(byId("choose-heightmap"), uploading);
    upload.value = "";
  };
}
