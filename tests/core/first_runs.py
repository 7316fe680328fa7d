"""Records which kernels the usual commands call, so that a first run can compile them ahead.

Run `python -m tests.core.first_runs` after adding a kernel or changing one's arguments.
"""

import contextlib
import importlib
import json
import multiprocessing
import tempfile
from concurrent.futures import ProcessPoolExecutor

from levelsmith.core.precompiling.first_runs import RECORD, name_of

RUNS = (
    "dungeon generate --theme keep -o keep.glb -o keep.json -o keep.png",
    "dungeon play --theme keep --rooms 12",
    "dungeon generate --rooms 200 -o large.npz",
    "pyramid generate -o tomb.glb -o tomb.png -o tomb.npz",
    "pyramid play",
    "puzzle campaign --plan standard --count 50 -o campaign.json -o game.zip",
    "puzzle generate --grid 6 --blocks 8 --unique --triangles -o level.json",
)


def kernels_called_by(run):
    """Each kernel's signatures, in the order of first use. A process loads a kernel only once."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return fresh.submit(_watch, run).result()


def _watch(run):
    from levelsmith.core import jobs
    from levelsmith.core.kernels.cache import KernelCache
    from levelsmith.core.precompiling.signatures import signature_spelt, spelling

    called, load = {}, KernelCache.load_overload

    def load_and_note(cache, signature, context):
        from numba.core.registry import cpu_target

        # A kernel that another one calls is loaded only when its caller is not in the cache.
        if not cpu_target.typing_context.callstack:
            assert signature_spelt(spelling(signature)) == signature
            called.setdefault(name_of(cache._function), []).append(spelling(signature))
        return load(cache, signature, context)

    KernelCache.load_overload = load_and_note
    # One worker keeps all of the work in this process, and in one order.
    jobs.MOST_WORKERS = 1
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        (_play if " play" in run else _command)(run)
    return called


def _command(run):
    from levelsmith.cli.app import app

    assert not app([*run.split(), "--seed", "7"], standalone_mode=False)


def _play(run):
    """Does what the page does, until the player has moved and the first chunks have come."""
    from websockets.sync.client import connect

    from tests.serving import serving

    def serve_one_player(app, what, path, **options):
        with serving(app) as address:
            game = f"{address.replace('http', 'ws').rstrip('/')}/api{path}"
            with connect(game, proxy=None, max_size=None, open_timeout=120) as socket:
                socket.send(json.dumps({"type": "input", "forward": 1}))
                socket.send(json.dumps({"type": "step", "ticks": 5}))
                _wait_for_scenery(socket)

    importlib.import_module("levelsmith.cli.worlds.play").serve = serve_one_player
    _command(run)


def _wait_for_scenery(socket):
    binary_messages = 0
    # The first holds the materials.
    while binary_messages < 4:
        binary_messages += isinstance(socket.recv(timeout=120), bytes)


def main():
    runs = {run: kernels_called_by(run) for run in RUNS}
    signatures = {}
    for called in runs.values():
        for name, spellings in called.items():
            known = signatures.setdefault(name, [])
            known += [each for each in spellings if each not in known]
    orders = json.dumps({run: list(called) for run, called in runs.items()}, indent=1)
    lines = ",\n".join(f' "{name}": {json.dumps(signatures[name])}' for name in sorted(signatures))
    RECORD.write_text(f'{{"runs": {orders},\n"signatures": {{\n{lines}\n}}}}\n')


if __name__ == "__main__":
    main()
