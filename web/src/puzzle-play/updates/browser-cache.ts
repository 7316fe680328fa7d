/** Updates where there is no service worker, and the browser may keep each file for years. */

import { addressOf, fetchWhole, hasChanged, isWhole, PARTS, recache } from "./release";

/** Put a release in the cache. Its page goes in last, since it names the other files. */
export async function refreshBrowserCache(release: string, page: string): Promise<void> {
  await Promise.all(PARTS.map((part) => refreshPart(part, release)));
  // A needless download could bring the page of an upload that has only just begun.
  const kept = await fetch(location.href, { cache: "force-cache" });
  if ((await kept.text()) !== page) await recache(location.href);
}

async function refreshPart(part: string, release: string): Promise<void> {
  const address = addressOf(part, release);
  const kept = await fetch(address, { cache: "force-cache" });
  if ((await isWhole(part, kept, release)) && !(await hasChanged(address, kept))) return;
  // A copy that plays must not give way to one that is still being uploaded.
  await fetchWhole(part, release);
  await recache(address);
  // The host's file may have been written over between the two downloads.
  if (!(await isWhole(part, await fetch(address, { cache: "force-cache" }), release)))
    throw new Error(`${part} changed while it was fetched`);
}
