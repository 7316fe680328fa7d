/** The page is served at `/NAME` for each generator, whose routes are under `/api/NAME`. */

const GENERATOR = location.pathname.split("/")[1];

/** The path of one of the generator's routes, as `call` and `download` take it. */
export function routeFor(name: string, query?: string): string {
  return `${GENERATOR}/${name}${query ? `?${query}` : ""}`;
}
