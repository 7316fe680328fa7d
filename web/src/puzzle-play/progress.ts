/** Progress on this device. It follows a level's shapes, so it outlives a reordered pack. */

import { byId } from "../shared/dom";
import type { Level } from "../shared/levels";
import { recall, store } from "../shared/storage";
import type { Position } from "./attempt";
import { footprint } from "./rules";

interface LevelRecord {
  solved: boolean;
  /** An unfinished attempt. */
  position?: Position;
}

export class Progress {
  private readonly keys: string[];
  private readonly packKey: string;
  /** Whatever is stored is read afresh, since another tab may have changed it. */
  private readonly unsaved = new Map<string, unknown>();

  constructor(
    levels: Level[],
    private readonly lasting: boolean,
  ) {
    this.keys = levels.map(({ width, height, blocked = [], moves = "slide", pieces }) => {
      const shapes = [blocked, ...pieces.map(({ cells }) => cells)].map(footprint);
      return `levelsmith.level.${digest([width, height, moves, ...shapes].join("|"))}`;
    });
    this.packKey = `levelsmith.pack.${digest(this.keys.join())}`;
  }

  /** The level last played, or in a new pack the first one unsolved. */
  get current(): number {
    const last = this.read<number>(this.packKey);
    return (
      last ??
      Math.max(
        0,
        this.keys.findIndex((_, index) => !this.of(index).solved),
      )
    );
  }

  set current(index: number) {
    this.write(this.packKey, index);
  }

  of(index: number): LevelRecord {
    return this.read<LevelRecord>(this.keys[index]) ?? { solved: false };
  }

  record(index: number, position: Position, won: boolean): void {
    this.write(this.keys[index], won ? { solved: true } : { ...this.of(index), position });
  }

  private read<Value>(key: string): Value | undefined {
    return this.lasting && !this.unsaved.has(key) ? recall(key) : (this.unsaved.get(key) as Value);
  }

  private write(key: string, value: unknown): void {
    if (this.lasting && store(key, value)) this.unsaved.delete(key);
    else this.unsaved.set(key, value);
    byId("unsaved").hidden = !this.lasting || !this.unsaved.size;
  }
}

function digest(text: string): string {
  const lanes = [0x01000193, 0x5bd1e995].map((factor) => {
    let hash = text.length;
    for (let at = 0; at < text.length; at++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ text.charCodeAt(at), factor);
    return (hash >>> 0).toString(36);
  });
  return lanes.join("-");
}
