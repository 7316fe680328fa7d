/** Plays a pack: opens a level, and keeps the page's controls in step with it. */

import { messageOf } from "../shared/api";
import { buttonById, byId } from "../shared/dom";
import { BAND_TONES, bandOf, type Level } from "../shared/levels";
import { counted } from "../shared/words";
import { Attempt } from "./attempt";
import { celebrate } from "./celebrate";
import { Hand } from "./hand";
import { solverHint, storedHint } from "./hints";
import { followKeys } from "./keyboard";
import { showLevels, tally } from "./level-list";
import { followPointer } from "./pointer";
import type { Progress } from "./progress";
import { flipped, placementOn, turned, wayCount } from "./rules";
import { exportedPack, query } from "./source";
import { Stage } from "./stage";

const ADVICE = {
  slide: "Drag the pieces to fill the board.",
  rotate: "Fill the board. Tap a piece to turn it.",
  flip: "Fill the board. Pieces may turn and flip.",
};

function say(message: string): void {
  byId("status").textContent = message;
}

export class Game {
  private index = 0;
  private hand!: Hand;
  private listening = new AbortController();
  private thinking = false;

  constructor(
    private readonly levels: Level[],
    private readonly progress: Progress,
    first: number,
  ) {
    const next = () => this.open((this.index + 1) % levels.length);
    const actions = {
      undo: () => this.hand.attempt.undo(),
      restart: () => this.hand.attempt.restart(),
      turn: () => this.hand.reorient(turned),
      flip: () => this.hand.reorient(flipped),
      hint: () => this.hint(),
      levels: () => showLevels(levels, progress, (index) => this.open(index)),
      next: () =>
        this.index + 1 < levels.length || levels.length === 1 ? next() : actions.levels(),
    };
    for (const [id, action] of Object.entries(actions)) buttonById(id).onclick = action;
    buttonById("levels").hidden = buttonById("levels").disabled = levels.length === 1;
    this.open(first);
    new ResizeObserver(() => {
      this.hand.stage.measure();
      this.hand.draw();
    }).observe(byId("stage"));
  }

  private open(index: number): void {
    const level = this.levels[index];
    const alone = this.levels.length === 1;
    this.index = this.progress.current = index;
    if (query.has("level")) {
      query.set("level", String(index + 1));
      history.replaceState(null, "", `?${query}`);
    }
    byId("title").textContent = alone ? "Block puzzle" : `Level ${index + 1}`;
    const band = bandOf(level);
    Object.assign(byId("band"), {
      textContent: band,
      hidden: !band,
      className: `badge ${band && BAND_TONES[band]}`,
    });
    buttonById("turn").hidden = wayCount(level) < 4;
    buttonById("flip").hidden = wayCount(level) < 8;
    buttonById("next").textContent = alone
      ? "Play again"
      : index + 1 < this.levels.length
        ? "Next level"
        : "See the levels";

    const attempt = new Attempt(level, this.progress.of(index).position, () => this.changed());
    this.hand = new Hand(attempt, new Stage(level), say);
    this.listening.abort();
    this.listening = new AbortController();
    followPointer(this.hand, this.listening.signal);
    followKeys(this.hand, this.listening.signal);
    this.refresh();
  }

  private changed(): void {
    const { attempt, stage } = this.hand;
    this.progress.record(this.index, attempt.position, attempt.won);
    this.refresh();
    if (!attempt.won) return;
    byId("score").textContent = this.levels.length > 1 ? tally(this.levels, this.progress) : "";
    buttonById("next").focus({ preventScroll: true });
    celebrate(stage);
  }

  private refresh(): void {
    const { level, position, won, canUndo } = this.hand.attempt;
    this.hand.cancel();
    byId("stage").classList.toggle("won", won);
    byId("win").hidden = !won;
    buttonById("undo").disabled = !canUndo;
    for (const id of ["hint", "turn", "flip"]) buttonById(id).disabled = won;
    const left = level.pieces.length - position.placed.length;
    if (won) say("The board is full.");
    else if (!position.placed.length) say(ADVICE[level.moves ?? "slide"]);
    else
      say(
        left ? `${counted(left, "piece")} to go` : "Every piece is down, but the board has a gap.",
      );
  }

  private async hint(): Promise<void> {
    if (this.thinking) return;
    const { attempt, stage } = this.hand;
    const { level, position } = attempt;
    const isStale = () => this.hand.attempt.position !== position;
    this.thinking = true;
    say("Thinking…");
    try {
      const hint = await (exportedPack ? storedHint : solverHint)(level, position.placed);
      if (isStale()) return;
      const placement = hint.action === "place" && placementOn(level, hint.piece, hint.cells);
      if (placement) {
        attempt.place(placement);
        stage.pulse(placement.piece, 150);
      } else if (hint.action === "remove") {
        attempt.toTray(hint.piece);
        stage.pulse(hint.piece, 150);
        say(
          exportedPack
            ? "The solution I know has that piece elsewhere."
            : "That piece was in the way.",
        );
      } else
        say(hint.action === "none" ? "This level has no solution." : "No hint was found in time.");
    } catch (error) {
      if (!isStale()) say(messageOf(error));
    } finally {
      this.thinking = false;
    }
  }
}
