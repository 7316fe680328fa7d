"""Chunks in batches and puzzles over HTTP, beside the library making the same bytes."""

import contextlib
import http.client
import json
import random
import subprocess
import sys
import time

from benchmarks.measure import Comparison
from benchmarks.tombs import chunks_of_pyramid
from levelsmith import export, puzzle, pyramid
from levelsmith.export.voxpack_chunks import chunk_bytes

# The settings, the chunks in a batch, whether they are shuffled, and how many tombs are timed.
_CASES = {
    "default tomb, 1,024 a batch": ([], 1024, False, 5),
    "default tomb, 256 a batch, shuffled": ([], 256, True, 5),
    "small tomb (height 64), 256 a batch": (["shape.height=64"], 256, False, 9),
    "large tomb (height 256), 1,024 a batch": (["shape.height=256"], 1024, False, 1),
}


@contextlib.contextmanager
def _studio():
    """A connection to the real command, in a process of its own as an engine would find it."""
    command = [sys.executable, "-m", "levelsmith", "studio", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            host = server.stdout.readline().split("http://")[1].split()[0]
            with contextlib.closing(http.client.HTTPConnection(host)) as connection:
                yield connection
        finally:
            server.terminate()


def _over_http(connection, seed, overrides, chunks, size):
    found = []
    for first in range(0, len(chunks), size):
        body = json.dumps({"seed": seed, "set": overrides, "chunks": chunks[first : first + size]})
        headers = {"Content-Type": "application/json"}
        connection.request("POST", "/api/pyramid/chunks", body.encode(), headers)
        data, at = connection.getresponse().read(), 0
        while at < len(data):
            end = at + 4 + int.from_bytes(data[at : at + 4], "little")
            found.append(data[at + 4 : end])
            at = end
    return found


def _in_library(seed, overrides, chunks):
    world = pyramid.create_world(seed, pyramid.load_settings(None, overrides))
    return [chunk_bytes(world.chunk(*at)) for at in chunks]


def _rates(connection, overrides, size, shuffled):
    """For a fresh seed, by the clock: CPU time would miss the waits between two processes."""
    seed = random.randrange(10**9)
    plan = pyramid.create_world(seed, pyramid.load_settings(None, overrides)).plan
    chunks = list(chunks_of_pyramid(plan))
    if shuffled:
        random.shuffle(chunks)
    start = time.perf_counter()
    made = _in_library(seed, overrides, chunks)
    middle = time.perf_counter()
    # The server closes a connection that has been idle for long.
    connection.close()
    served = _over_http(connection, seed, overrides, chunks, size)
    end = time.perf_counter()
    if served != made:
        raise AssertionError(f"seed {seed} gives other bytes over HTTP")
    return len(chunks) / (end - middle), len(chunks) / (middle - start)


def _puzzles(connection, count=1000):
    settings = {"grid": 6, "blocks": 8, "triangles": True}
    seed = random.randrange(10**9)
    start = time.perf_counter()
    pack = puzzle.generate_many(**settings, seed=seed, count=count)
    made = export.to_bytes(pack, export.FORMATS[0])
    middle = time.perf_counter()
    body = json.dumps({"settings": settings, "seed": seed, "count": count})
    connection.request("POST", "/api/puzzles/generate", body, {"Content-Type": "application/json"})
    served = connection.getresponse().read()
    end = time.perf_counter()
    if served != made:
        raise AssertionError(f"seed {seed} gives other puzzles over HTTP")
    return count / (end - middle), count / (middle - start)


def run() -> list[Comparison]:
    rows = []
    with _studio() as connection:
        _rates(connection, [], 1024, False)
        for name, (*how, tombs) in _CASES.items():
            rates = [_rates(connection, *how) for _ in range(tombs)]
            ours, theirs = map(max, zip(*rates, strict=True))
            rows.append(Comparison(f"HTTP: {name}", ours, "the library", theirs, "chunks/s", 0.5))
        ours, theirs = map(max, zip(*(_puzzles(connection) for _ in range(9)), strict=True))
        rows.append(Comparison("HTTP: 1,000 puzzles", ours, "the library", theirs, "levels/s", 0.5))
    return rows
