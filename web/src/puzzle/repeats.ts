/**
 * A double click or a held Enter presses a button once. The second press would add a second copy,
 * or land on the row that has just moved under the pointer.
 */

/** Buttons that people press many times in a row on purpose carry `data-repeats`. */
const ONCE_ONLY = "button:not([data-repeats])";

export function ignoreRepeats(): void {
  const ignore = (event: Event) => {
    if (!(event.target as Element).closest(ONCE_ONLY)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", (event) => event.detail > 1 && ignore(event), true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event));
}
