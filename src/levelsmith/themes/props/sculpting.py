"""Sculpting a theme's props, each once and only when it is first asked for."""

import dataclasses
from collections.abc import Iterator, Mapping

import numpy as np

from levelsmith.themes.hand_made.props import sculpture_of
from levelsmith.themes.props.stock import stock_sculpture
from levelsmith.themes.props.tables import PartTable, PropTable
from levelsmith.voxel.microvoxels import MICRO, Prop
from levelsmith.voxel.sculpture import Sculpture


class Props(Mapping[str, Prop]):
    """A theme's props by name."""

    def __init__(
        self,
        props: Mapping[str, PropTable],
        parts: Mapping[str, PartTable],
        colors: Mapping[str, str],
    ) -> None:
        self.tables = props
        """What the theme says of each, such as its `size` and `solid`. Reading sculpts nothing."""
        self._pastable = {**parts, **props}
        self._colors = colors
        self._sculptures: dict[str, Sculpture] = {}
        self._props: dict[str, Prop] = {}
        self._stretched: dict[tuple[str, int], Prop] = {}

    def __getitem__(self, name: str) -> Prop:
        if name not in self._props:
            table = self.tables[name]
            hosts = tuple(host.name for host in table.hosts(name))
            support = None if table.support == "none" else table.support
            prop = self._sculpture(name).prop(name, hosts, support)
            # If two threads sculpt at once, both get the first one's prop.
            self._props.setdefault(name, self.colored(prop))
        return self._props[name]

    def __contains__(self, name: object) -> bool:
        return name in self.tables

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __len__(self) -> int:
        return len(self.tables)

    def stretched(self, name: str, more: int) -> Prop:
        """A prop of three layers, with so many more of its middle one."""
        if not more:
            return self[name]
        if (name, more) not in self._stretched:
            prop, layers = self[name], [0, *[1] * (1 + more), 2]
            cells = np.concatenate([prop.cells[y * MICRO : (y + 1) * MICRO] for y in layers])
            hosts = tuple(prop.host[y] for y in layers)
            taller = dataclasses.replace(prop, name=f"{name}+{more}", cells=cells, host=hosts)
            self._stretched.setdefault((name, more), taller)
        return self._stretched[name, more]

    def sculpt(self, table: PartTable) -> Sculpture:
        """A sculpture whose colours still go by their names."""
        sculpture = Sculpture(*table.size)
        if table.stock is not None:
            sculpture.paste(stock_sculpture(table.stock, table.hue), (0, 0, 0))
        if isinstance(table, PropTable) and table.model:
            sculpture.paste(sculpture_of(table.model, table.size, table.support), (0, 0, 0))
        pasted = {name: self._sculpture(name) for name in table.pasted}
        for shape in table.shapes:
            shape.apply(sculpture, table.letters, pasted)
        return sculpture

    def colored(self, prop: Prop) -> Prop:
        """The prop with each of the theme's colours in place of its name."""
        colors = tuple(self._colors.get(color, color) for color in prop.colors)
        return dataclasses.replace(prop, colors=colors)

    def _sculpture(self, name: str) -> Sculpture:
        if name not in self._sculptures:
            self._sculptures[name] = self.sculpt(self._pastable[name])
        return self._sculptures[name]
