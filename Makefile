PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALLED := .venv/installed
export PATH := $(abspath $(BIN))$(if $(filter Windows_NT,$(OS)),;,:)$(PATH)
# The tests start hundreds of commands, each of which would compile the source again.
unexport PYTHONDONTWRITEBYTECODE
NODE_READERS := tests/node/node_modules/installed
MECHA := .venv/mecha/installed

.PHONY: demo test test-manual test-readers test-firefox test-godot4 test-install test-released lint web sweep bench

# `pip install .` puts a copy in place of the link to src/, and the tests would then run that copy.
LINK_TO_SOURCE := $(wildcard $(addsuffix /site-packages/*levelsmith.pth,.venv/lib/* .venv/Lib))
ifeq ($(and $(LINK_TO_SOURCE),$(wildcard web/node_modules/.bin/biome)),)
.PHONY: $(INSTALLED)
endif

demo: $(INSTALLED)
	$(BIN)/python -c "import os; os.makedirs('demo', exist_ok=True)"
	$(BIN)/levelsmith dungeon generate --seed 7 -o demo/dungeon.glb -o demo/dungeon.png
	$(BIN)/levelsmith pyramid generate --seed 7 -o demo/tomb.glb -o demo/tomb.png -o demo/tomb.npz
	$(BIN)/levelsmith puzzle generate --grid 6 --blocks 8 --triangles --seed 7 --count 12 \
		-o demo/pack.json -o demo/pack.png -o demo/pack.svg

test: lint web $(NODE_READERS)
	$(BIN)/python -m tests.system_packages chromium
	$(BIN)/pytest -n 2 --dist worksteal

# Every command and Python example of the README and the manual, each in a process of its own.
test-manual: $(INSTALLED)
	$(BIN)/pytest -n 2 --dist worksteal tests/manual

# The heavy readers come from Debian's packages. A missing one is a failure.
test-readers: $(INSTALLED) $(NODE_READERS) $(MECHA)
	$(BIN)/python -m tests.system_packages minetest-server minetest minetest-data mono-mcs \
		xvfb xdotool iproute2 libgl1-mesa-dri libglx-mesa0 \
		libmono-system-io-compression4.0-cil godot3-server tiled
	$(BIN)/pytest -n 2 tests/readers

# Firefox calls home, so it runs where there is no network but loopback.
test-firefox: $(INSTALLED) web
	$(BIN)/python -m tests.system_packages firefox-esr xvfb iproute2 libgl1-mesa-dri libglx-mesa0 \
		libgl1 libegl1
	unshare --map-root-user --net sh -c 'ip link set lo up && exec $(BIN)/pytest tests/firefox'

# Needs Godot 4.4 or later on the PATH as `godot`. No stable Debian has it, so CI leaves this out.
test-godot4: $(INSTALLED)
	$(BIN)/pytest -n 2 tests/godot4

# Installs the last commit from a wheel, an sdist and a git URL, with pip and uv, and runs it.
# Also runs it on the lowest dependencies that it declares, and in a checkout that pip has built.
test-install: $(INSTALLED)
	$(BIN)/python -m tests.installs

# Runs release 0.1.0, from the repository's history, beside today's code.
test-released: $(INSTALLED) web
	$(BIN)/python -m tests.released.sweep

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/npm run --prefix web check

web: $(INSTALLED)
	$(BIN)/node web/build.js

sweep: $(INSTALLED) $(NODE_READERS)
	$(BIN)/python -m tests.voxel.files.sweep
	$(BIN)/python -m tests.quest.sweep
	$(BIN)/python -m tests.pyramid.sweep
	$(BIN)/python -m tests.dungeon.flows.sweep 10000
	$(BIN)/python -m tests.dungeon.rooms.sweep
	$(BIN)/python -m tests.dungeon.sweep
	$(BIN)/python -m tests.dungeon.hand_made.sweep
	$(BIN)/python -m tests.export.voxels.blocks.collisions 300
	$(BIN)/python -m tests.export.voxels.minecraft.datapack.judging 10
	$(BIN)/python -m tests.puzzle.sweep
	$(BIN)/python -m tests.game.sweep
	$(BIN)/python -m tests.system_packages godot3-server
	$(BIN)/python -m tests.readers.godot.sweep
	$(BIN)/python -m tests.export.voxels.tiled.sweep
	$(BIN)/python -m tests.game.boss.sweep
	$(BIN)/python -m tests.export.voxels.minecraft.rules.sweep
	$(BIN)/python -m tests.readers.minecraft.sweep

bench: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev,bench]"
	$(BIN)/python -m tests.system_packages minetest-server
	$(BIN)/python -m benchmarks
	$(BIN)/python -m benchmarks.grades

$(INSTALLED): pyproject.toml constraints.txt web/package.json
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -c "open('$@', 'w')"

$(NODE_READERS): tests/node/package.json | $(INSTALLED)
	$(BIN)/npm install --prefix tests/node --no-package-lock --ignore-scripts --no-audit --no-fund
	$(BIN)/python -c "open('$@', 'w')"

$(MECHA): tests/readers/minecraft/mecha.txt | $(INSTALLED)
	$(BIN)/python -m pip install --quiet --upgrade --no-deps --target $(@D) --requirement $<
	$(BIN)/python -c "open('$@', 'w')"
