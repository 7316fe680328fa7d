/** Where the levels come from: the exported game's own file, the editor, or the studio. */

import { call } from "../shared/api";
import type { Pack } from "../shared/levels";

type PackHolder = { levelsmithPack?: Pack };

const CAMPAIGN = "puzzles/campaign?count=30&seed=1";

export const query = new URLSearchParams(location.search);
/** Set by levels.js, which only an exported game has. */
export const exportedPack = (window as PackHolder).levelsmithPack;

export async function loadPack(): Promise<Pack> {
  if (exportedPack) return exportedPack;
  const code = query.get("code");
  if (code) return call(`puzzles/code/${encodeURIComponent(code)}`);
  const editorsFrame = frameElement as PackHolder | null;
  return editorsFrame?.levelsmithPack ?? call(CAMPAIGN);
}
