"""What a theme's sheet holds, from top to bottom."""

import functools
from collections.abc import Collection, Sequence

from PIL import Image

from levelsmith.core.jobs import available_workers, run_jobs
from levelsmith.core.progress import stage
from levelsmith.export.themes import things
from levelsmith.export.themes.cards import WIDTH, Card, card_width, section, title
from levelsmith.export.themes.rooms import ShownRoom, cut_open, from_the_doorway
from levelsmith.export.voxels.sheet.cards import page_of
from levelsmith.export.voxels.sheet.head import counted
from levelsmith.themes import Theme

_THINGS = {
    "props": things.prop_cards,
    "gates": things.gate_cards,
    "creatures": things.creature_cards,
    "materials": things.material_cards,
}
SECTIONS = ("rooms", *_THINGS)


def theme_sheet(
    theme: Theme, rooms: Sequence[ShownRoom], sections: Collection[str] = SECTIONS
) -> Image.Image:
    cards = {"rooms": _room_cards(rooms, card_width(4))}
    cards |= {name: make(theme) for name, make in _THINGS.items() if name in sections}
    drawn = [section(name.capitalize(), each) for name, each in cards.items() if each]
    return page_of([title(theme.name, ", ".join(holdings_of(theme))), *drawn])


def kind_sheet(theme: Theme, rooms: Sequence[ShownRoom]) -> Image.Image:
    """The first room large, and under it the others of its kind."""
    first, *others = rooms
    parts = [
        title(first.name, f"{theme.name}: {first.remark}"),
        from_the_doorway(first, (WIDTH, WIDTH // 2)),
        cut_open(first, (WIDTH, WIDTH // 2)),
    ]
    if others:
        parts.append(section("Other forms", _room_cards(others, card_width(3))))
    return page_of(parts)


def holdings_of(theme: Theme) -> dict[str, list[str]]:
    """The names of what a theme holds, under headings such as "3 creatures"."""
    said = theme.definition
    groups: dict[str, Collection[str]] = {
        "room kind": [name for name, kind in theme.kinds.items() if kind.at_most != 0],
        "prop": said.props,
        "gate": said.gates,
        "creature": [name for name, creature in said.creatures.items() if creature.weight],
        "loot item": [name for name, loot in said.loot.items() if loot.weight],
        "material": said.materials,
    }
    return {counted(len(names), noun): list(names) for noun, names in groups.items()}


def _room_cards(rooms: Sequence[ShownRoom], width: int) -> list[Card]:
    draw, cards = functools.partial(_room_card, width=width), []
    with stage("Rooms", len(rooms)) as advance:
        for card in run_jobs(draw, rooms, available_workers(), threads=True):
            cards.append(card)
            advance(len(cards))
    return cards


def _room_card(room: ShownRoom, width: int) -> Card:
    views = (
        from_the_doorway(room, (width, width * 5 // 8)),
        cut_open(room, (width, width * 3 // 4)),
    )
    picture = Image.new("RGB", (width, sum(view.height for view in views)))
    picture.paste(views[0])
    picture.paste(views[1], (0, views[0].height))
    return Card(room.name, room.remark, picture)
