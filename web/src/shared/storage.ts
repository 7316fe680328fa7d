/** The browser's storage, which may be full or switched off. */

/** Every tab shares `localStorage`. Each has a `sessionStorage` of its own, which a reload keeps. */
type Area = "localStorage" | "sessionStorage";

export function recall<Value>(key: string, area: Area = "localStorage"): Value | undefined {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** False if the value could not be kept, which the user must be told. */
export function store(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
