/** Where the levels come from: the exported game's own file, or else the studio. */

import { call } from "../shared/api";
import type { Pack } from "../shared/pieces";

const CAMPAIGN = "puzzles/campaign?count=30&seed=1";

export const query = new URLSearchParams(location.search);
/** Set by levels.js, which only an exported game has. */
export const exportedPack = (window as { levelsmithPack?: Pack }).levelsmithPack;

export async function loadPack(): Promise<Pack> {
  if (exportedPack) return exportedPack;
  const code = query.get("code");
  if (code) return call(`puzzles/code/${encodeURIComponent(code)}`);
  const handed = localStorage.getItem("levelsmith.play");
  return handed ? JSON.parse(handed) : call(CAMPAIGN);
}

/** Offer the exported game for the home screen, and keep it for offline play. */
export function install(): void {
  // A page opened from a folder may fetch neither file, and needs neither.
  if (!location.protocol.startsWith("http")) return;
  const link = Object.assign(document.createElement("link"), {
    rel: "manifest",
    href: "manifest.json",
  });
  document.head.append(link);
  navigator.serviceWorker
    ?.register("worker.js")
    .catch((error) => console.warn("The game cannot be kept for offline play.", error));
}
