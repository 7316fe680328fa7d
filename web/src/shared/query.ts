/** A query as a person would type it: `set=shape.height=96&full`. */
export function readable(query: URLSearchParams): string {
  return String(query)
    .replace(/=(&|$)/g, "$1")
    .replaceAll("%3D", "=");
}
