/** Plays a pack: opens a level, and keeps the page's controls in step with it. */

import { messageOf } from "../shared/api";
import { buttonById, byId } from "../shared/dom";
import { BAND_TONES, bandOf, type Level } from "../shared/levels";
import { counted } from "../shared/words";
import { Attempt, storedSolution } from "./attempt";
import { celebrate } from "./celebrate";
import { Hand } from "./hand";
import { solverHint, storedHint } from "./hints";
import { followKeys } from "./keyboard";
import { showLevels, tally } from "./level-list";
import { followPointer } from "./pointer";
import type { Progress } from "./progress";
import { flipped, placementOn, turned, wayCount } from "./rules";
import { isExported, query } from "./source";
import { Stage } from "./stage";

const ADVICE = {
  slide: "Drag the pieces to fill the board.",
  rotate: "Fill the board. Tap a piece to turn it.",
  flip: "Fill the board. Pieces may turn and flip.",
};

/** For this many milliseconds a second press of Hint waits for the answer to the first. */
const HINT_PATIENCE = 5000;

function say(message: string): void {
  byId("status").textContent = message;
}

export class Game {
  private index = 0;
  private hand!: Hand;
  private listening = new AbortController();
  private asking = new AbortController();
  private thinking = false;

  constructor(
    private readonly levels: Level[],
    private readonly progress: Progress,
    first: number,
  ) {
    const actions = {
      undo: () => this.hand.attempt.undo(),
      restart: () => this.hand.attempt.restart(),
      turn: () => this.hand.reorient(turned),
      flip: () => this.hand.reorient(flipped),
      hint: () => this.hint(),
      levels: () => showLevels(levels, progress, (index) => this.open(index)),
      next: () => {
        if (levels.length === 1) actions.restart();
        else if (this.index + 1 < levels.length) this.open(this.index + 1);
        else actions.levels();
      },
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

    const { solved, position } = this.progress.of(index);
    const board = position ?? (solved ? storedSolution(level) : undefined);
    const attempt = new Attempt(level, board, () => this.changed());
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
    if (attempt.won) celebrate(stage);
  }

  private refresh(): void {
    const { level, position, won, canUndo } = this.hand.attempt;
    this.hand.cancel();
    this.dropHint();
    byId("stage").classList.toggle("won", won);
    byId("win").hidden = !won;
    buttonById("undo").disabled = !canUndo;
    for (const id of ["hint", "turn", "flip"]) buttonById(id).disabled = won;
    if (won) {
      byId("score").textContent = this.levels.length > 1 ? tally(this.levels, this.progress) : "";
      buttonById("next").focus({ preventScroll: true });
    }
    const left = level.pieces.length - position.placed.length;
    if (won) say("The board is full.");
    else if (!position.placed.length) say(ADVICE[level.moves ?? "slide"]);
    else
      say(
        left ? `${counted(left, "piece")} to go` : "Every piece is down, but the board has a gap.",
      );
  }

  /** A hint that is still on its way is for a position that has gone, or is being asked again. */
  private dropHint(): void {
    this.asking.abort();
    this.asking = new AbortController();
    this.thinking = false;
  }

  private async hint(): Promise<void> {
    if (this.thinking) return;
    this.dropHint();
    const { attempt, stage } = this.hand;
    const { level, position } = attempt;
    const { signal } = this.asking;
    this.thinking = true;
    say("Thinking…");
    const overdue = setTimeout(() => {
      this.thinking = false;
      say("Still thinking. Press Hint to ask again.");
    }, HINT_PATIENCE);
    signal.onabort = () => clearTimeout(overdue);
    try {
      const hint = isExported
        ? storedHint(level, position.placed)
        : await solverHint(level, position.placed, signal);
      const placement = hint.action === "place" && placementOn(level, hint.piece, hint.cells);
      if (placement) {
        attempt.place(placement);
        stage.pulse(placement.piece, 150);
      } else if (hint.action === "remove") {
        attempt.toTray(hint.piece);
        stage.pulse(hint.piece, 150);
        say(
          isExported
            ? "The solution I know has that piece elsewhere."
            : "That piece was in the way.",
        );
      } else
        say(hint.action === "none" ? "This level has no solution." : "No hint was found in time.");
    } catch (error) {
      if (!signal.aborted) say(messageOf(error));
    } finally {
      if (!signal.aborted) this.dropHint();
    }
  }
}
