import { element } from "../shared/dom";

/** Offer the exported game for the home screen, and keep it for offline play. */
export function install(): void {
  // A page opened from a folder may fetch neither file, and needs neither.
  if (!location.protocol.startsWith("http")) return;
  document.head.append(element("link", { rel: "manifest", href: "manifest.json" }));
  navigator.serviceWorker
    ?.register("worker.js")
    .catch((error) => console.warn("The game cannot be kept for offline play.", error));
}
