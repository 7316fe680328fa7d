/** Keeps each slider whose range depends on other settings to the values that can be shown. */
import { call } from "../shared/api";
import type { Range } from "./answers";
import type { SettingsForm } from "./form";
import { NewestJob } from "./newest-job";
import { routeFor } from "./routes";

const PAUSE_MILLISECONDS = 200;

export class SliderEnds {
  // What is refused here is refused for the maps too, and reported there.
  private readonly jobs = new NewestJob(() => {});
  private pause = 0;

  constructor(
    private readonly form: SettingsForm,
    private readonly keys: string[],
  ) {
    for (const key of keys) form.limitSlider(key, undefined);
  }

  /** It waits for a pause in the changes, so as not to slow the maps. */
  fit(query: string): void {
    clearTimeout(this.pause);
    this.jobs.cancel();
    const job = async (isStale: () => boolean) => {
      const ranges = await call<Record<string, Range>>(routeFor("ranges", query));
      if (isStale()) return;
      for (const [key, range] of Object.entries(ranges)) this.form.limitSlider(key, range);
    };
    if (this.keys.length) this.pause = setTimeout(() => this.jobs.run(job), PAUSE_MILLISECONDS);
  }
}
