/** Keeps the Height slider to the heights at which the studio can show the tomb. */
import { call } from "../shared/api";
import type { Address } from "./address";
import type { Heights } from "./answers";
import type { SettingsForm } from "./form";
import { NewestJob } from "./newest-job";

const KEY = "shape.height";

export class HeightSlider {
  // What is refused here is refused for the maps too, and reported there.
  private readonly jobs = new NewestJob(() => {});
  private fittedTo?: string;

  constructor(
    private readonly form: SettingsForm,
    private readonly address: Address,
  ) {
    form.limitSlider(KEY, undefined);
  }

  /** The limits depend on the seed and on every setting but the height itself. */
  fit(): void {
    const query = this.address.queryWithout(KEY);
    this.jobs.run(async (isStale) => {
      if (query === this.fittedTo) return;
      const { lowest, highest } = await call<Heights>(`pyramid/heights?${query}`);
      if (isStale()) return;
      this.fittedTo = query;
      this.form.limitSlider(KEY, [lowest, highest]);
    });
  }
}
