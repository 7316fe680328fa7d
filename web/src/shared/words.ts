/** "pit_room" as "Pit room". */
export function inWords(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}
