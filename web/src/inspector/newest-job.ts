/** Runs one job at a time, and of those that wait only the newest, so a slider cannot pile up work. */

type Job = (isStale: () => boolean) => Promise<void>;

export class NewestJob {
  private waiting?: Job;
  private running = false;
  private turn = 0;

  /** `failed` hears only of a job that is still the newest. */
  constructor(private readonly failed: (error: unknown) => void) {}

  run(job: Job): void {
    this.cancel();
    this.waiting = job;
    if (!this.running) this.drain();
  }

  cancel(): void {
    this.turn++;
    this.waiting = undefined;
  }

  private async drain(): Promise<void> {
    this.running = true;
    while (this.waiting) {
      const { waiting, turn } = this;
      this.waiting = undefined;
      const isStale = () => turn !== this.turn;
      await waiting(isStale).catch((error) => isStale() || this.failed(error));
    }
    this.running = false;
  }
}
