"""Headless Godot 3: its own importer reads each .glb, and its physics moves a body through it."""

import collections
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np

from levelsmith import quest
from tests.export.voxels.glb.reading import Glb

PROJECT = """config_version=4
[editor_plugins]
enabled=PoolStringArray("importing")
"""
PLUGIN = """[plugin]
name="importing"
description=""
author=""
version=""
script="importing.gd"
"""


class Level:
    """A level saved into a Godot project, with its route and the gates that its play opens."""

    def __init__(self, region, path):
        self.glb, survey = Glb(region, path), quest.Survey(region)
        self.route = quest.route(survey)
        opened = {step.id for step in quest.winning_play(survey) if step.action == "open"}
        self.gates = {
            gate.id: place
            for gate in survey.quest.gates
            if gate.id in opened and (place := self._first_in(gate.box.cells(), 1)) is not None
        }
        """By id, the place on the route at which the body first enters each."""

    def walk(self, shut=(), without=(), start=0):
        """A gate goes once the body stands before it, and a cover as the body steps onto it."""
        removals, carrying = collections.defaultdict(list), []
        removals[0] += without
        for gate, place in self.gates.items():
            if gate not in shut:
                removals[max(place - start, 0)].append(gate)
        for name, node in self.glb.nodes.items():
            match node.get("extras"):
                case {"kind": "ladder", "lo": lo, "hi": hi}:
                    carrying.append([lo, hi])
                case {"kind": "water", "boxes": boxes}:
                    carrying += boxes
                case {"kind": "cover", "cells": cells}:
                    if (place := self._first_in(cells, 0)) is not None:
                        removals[max(place - start, 0)].append(name)
        route = np.array(self.route[start:])
        near = [
            box
            for box in carrying
            if ((route >= np.subtract(box[0], 1)) & (route <= box[1])).all(axis=1).any()
        ]
        file = self.glb.path.name
        return {"file": file, "route": route.tolist(), "removals": removals, "carrying": near}

    def _first_in(self, cells, head):
        """Where the body first passes one of the cells, on its feet or as it falls."""
        cells = set(map(tuple, cells))
        for place, (before, (x, y, z)) in enumerate(zip(self.route, self.route[1:], strict=False)):
            if any((x, each, z) in cells for each in range(y, max(y, before[1]) + head + 1)):
                return place + 1
        return None


def walked(folder, walks):
    """For each walk: the cells `reached`, the last `feet`, and the ticks spent `carried`."""
    (folder / "walks.json").write_text(json.dumps(walks))
    shutil.copy(Path(__file__).with_name("walk.gd"), folder)
    import_scenes(folder)
    godot(folder, "results.json", "--fixed-fps", "60", "--script", "walk.gd")
    return json.loads((folder / "results.json").read_text())


def import_scenes(folder):
    """Make the folder a project whose models are imported."""
    plugin = folder / "addons" / "importing"
    plugin.mkdir(parents=True)
    (plugin / "plugin.cfg").write_text(PLUGIN)
    (folder / "project.godot").write_text(PROJECT)
    shutil.copy(Path(__file__).with_name("importing.gd"), plugin)
    godot(folder, "imported", "--editor")


def godot(folder, awaited, *arguments, program="godot3-server"):
    """Run it until it has written a file. The headless editor hangs if it is asked to quit."""
    home, log = folder / ".home", folder / ".log"
    home.mkdir(exist_ok=True)
    # The editor would ask the network for its asset library.
    command = ["unshare", "--map-root-user", "--net", program, "--path", folder, *arguments]
    places = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "en_US.UTF-8"}
    with (
        log.open("w") as file,
        subprocess.Popen(command, env=places, stdout=file, stderr=file) as it,
    ):
        try:
            deadline = time.monotonic() + 300
            while not (folder / awaited).exists():
                is_well = it.poll() is None and "SCRIPT ERROR" not in log.read_text()
                is_well &= time.monotonic() < deadline
                assert is_well or (folder / awaited).exists(), log.read_text()[-2000:]
                time.sleep(0.1)
        finally:
            it.kill()
