/**
 * Telling one export of the game from another. The page, the scripts and the style sheet each end
 * with their release's stamp, so a file that is stale or half uploaded lacks it. A checksum would
 * also refuse a file that its publisher has edited, or that the host has added to.
 */

const STAMP = "levelsmith-release-";

export const PAGE = "index.html";
export const WORKER = "worker.js";
/** The stamped files that the page loads. */
export const PARTS = ["levels.js", "main.js", "style.css"];
const VERSIONED = [...PARTS, WORKER];

/** The release that a copy of the page belongs to. */
export function releaseOf(page: string): string | undefined {
  return page.match(`${STAMP}(\\w+)`)?.[1];
}

/** An address names the release, so that no cache answers with another's file. */
export function addressOf(file: string, release: string): string {
  return VERSIONED.includes(file) ? `${file}?v=${release}` : file;
}

export async function isWhole(file: string, copy: Response, release: string): Promise<boolean> {
  const isStamped = file === PAGE || VERSIONED.includes(file);
  return copy.ok && (!isStamped || (await copy.clone().text()).includes(STAMP + release));
}

/** The host's copy of a file. It is refused unless it is all there, and of this release. */
export async function fetchWhole(file: string, release: string): Promise<Response> {
  const copy = await fetch(addressOf(file, release), { cache: "no-store" });
  if (await isWhole(file, copy, release)) return copy;
  throw new Error(`${file} is missing, cut short, or from another export of the game`);
}

/** Replace the browser's cached copy. Asked whether a file has changed, a host may go by its date
 * and say no, since a newer release may bear an earlier one. */
export async function recache(address: string): Promise<void> {
  await (await fetch(address, { cache: "reload" })).blob();
}

/** Whether the host's file has changed since a copy was taken, as by an edit of its publisher's. */
export async function hasChanged(address: string, copy: Response): Promise<boolean> {
  const edition = ({ headers }: Response) => headers.get("Last-Modified") ?? headers.get("ETag");
  return edition(copy) !== edition(await fetch(address, { method: "HEAD", cache: "no-store" }));
}
