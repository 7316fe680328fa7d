"""The last rooms of a drawn flow, which no win needs: detours, closets and secrets.

A detour runs beside a plain link, so it passes no lock and keeps the flow planar. A secret hides
only treasure, so the proof need not ask whether it was found.
"""

from levelsmith.dungeon.flows.drawing.sketch import USUAL_LINKS, Sketch, SketchedLink

_LONGEST_DETOUR = 3
_SECRETS_WITH_TWO_DOORS = 0.3


class Extras:
    def __init__(self, sketch: Sketch, ending: list[int]) -> None:
        """The rooms of the `ending` get no more links."""
        self._sketch, self._ending = sketch, ending
        self._hosts = [room for room in range(len(sketch.rooms)) if room not in ending]
        self._plain_links = [link for link in sketch.links if link.is_plain]

    def add_detours(self, rooms: int) -> None:
        sketch = self._sketch
        while rooms:
            link = self._take_link() if sketch.chance("is detour", sketch.settings.cycles) else None
            if link:
                length = min(rooms, sketch.between("detour", 2, _LONGEST_DETOUR))
                self._add_detour(link, length)
            else:
                host, length = self._take_host(), 1
                self._hosts.append(sketch.step(host, sketch.rooms[host].floor))
            rooms -= length

    def add_secrets(self, rooms: int) -> None:
        sketch = self._sketch
        for _ in range(rooms):
            chance = _SECRETS_WITH_TWO_DOORS * sketch.settings.cycles
            link = self._take_link() if sketch.chance("is passage", chance) else None
            hosts = (link.from_, link.to) if link else (self._take_host(),)
            room = sketch.add_room(sketch.rooms[hosts[0]].floor)
            sketch.put_treasure(room)
            for host in hosts:
                sketch.link(host, room, secret=True)

    def _add_detour(self, link: SketchedLink, length: int) -> None:
        """Some are pitfalls: a drop to the floor below, with a stair back up."""
        sketch = self._sketch
        upper, lower = sorted(link[:2], key=lambda room: sketch.rooms[room].floor)
        floor = sketch.rooms[lower].floor
        has_cellar = floor == sketch.rooms[upper].floor and floor + 1 < sketch.floors
        is_pitfall = has_cellar and sketch.chance("is pitfall", sketch.settings.drops / 2)
        first_link = len(sketch.links)
        way = sketch.path(lower, floor + is_pitfall, length)
        is_drop = sketch.rooms[upper].floor < sketch.rooms[way[-1]].floor
        sketch.link(upper, way[-1], one_way=is_drop and sketch.may_drop(upper, way[-1]))
        if is_pitfall:
            sketch.rooms[way[-1]].purpose = "danger"
        self._hosts += way
        self._plain_links += sketch.links[first_link + 1 : -1]

    def _take_link(self) -> SketchedLink | None:
        """A plain link between two rooms that can each take another, if there is one."""
        sketch, links = self._sketch, self._plain_links
        while links:
            link = links.pop(sketch.between("link", 0, len(links) - 1, len(links)))
            if self._has_space(link.from_) and self._has_space(link.to):
                return link
        return None

    def _take_host(self) -> int:
        """A room that can take another link. There are always more of them than secrets."""
        sketch, hosts = self._sketch, self._hosts
        while True:
            place = sketch.between("host", 0, len(hosts) - 1, len(hosts))
            if self._has_space(hosts[place]):
                return hosts[place]
            del hosts[place]

    def _has_space(self, room: int) -> bool:
        return room not in self._ending and self._sketch.rooms[room].links < USUAL_LINKS
