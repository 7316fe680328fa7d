import { element } from "../../shared/dom";
import { refreshBrowserCache } from "./browser-cache";
import { addressOf, fetchWhole, PAGE, recache, releaseOf, WORKER } from "./release";

/** Offer the exported game for the home screen, keep it for offline play, and fetch updates. */
export function install(): void {
  // A page in a sandboxed frame, or opened from a folder, may read no file and have no worker.
  if (!window.origin.startsWith("http")) return;
  document.head.append(element("link", { rel: "manifest", href: "manifest.json" }));
  keepCurrent().catch((error) => console.warn("The game was not updated or kept offline.", error));
}

async function keepCurrent(): Promise<void> {
  const playing = releaseOf(document.body.innerHTML);
  const page = await (await fetch(PAGE, { cache: "no-store" })).text();
  const newest = releaseOf(page);
  if (!newest) throw new Error(`${PAGE} is missing or cut short`);
  if (!navigator.serviceWorker?.controller)
    await Promise.all([installWorker(newest), refreshBrowserCache(newest, page)]);
  else if (newest !== playing) await installWorker(newest);
}

async function installWorker(release: string): Promise<void> {
  // A site that is served without https has no service workers.
  if (!navigator.serviceWorker) return;
  await fetchWhole(WORKER, release);
  const address = addressOf(WORKER, release);
  await recache(address);
  await navigator.serviceWorker.register(address);
}
