"""The tomb game against its own budgets: a tick's interval, a sprinter's needs, and flat memory."""

import time
import tracemalloc

from benchmarks.measure import Comparison
from levelsmith import pyramid
from levelsmith.game import KIT, TICKS_PER_SECOND, Controls, Game
from levelsmith.game.kit import Creatures
from levelsmith.game.streaming import SIDE, Streamer
from levelsmith.quest.pace import SPRINT
from levelsmith.voxel import CHUNK, Marker

CHUNKS_A_BOX = (SIDE // CHUNK) ** 3
LONG_WALK = 10_000


def _ticks_with_fifty_creatures() -> Comparison:
    """They all chase a player who runs in circles and swings, and each tick's view is made."""
    game = Game(pyramid.create_world(11), KIT)
    x, y, z = next(place.position for place in game.world.places if place.kind == "plaza")
    game.teleport((x, y, z))
    creatures = game.component(Creatures)
    for number in range(50):
        kind = ("scarab", "cobra", "mummy")[number % 3]
        spot = x + number % 10 - 5, y, z + number // 10 - 2
        creatures.add(Marker("spawn", spot, {"creature": kind, "id": str(number)}))
        creatures.living[str(number)].health = 10**6
    game.player.health, ticks = 10**6, 600
    start = time.process_time()
    for tick in range(ticks):
        game.step(Controls(forward=1, yaw=tick / 10, hit=True))
        game.view()
    rate = ticks / (time.process_time() - start)
    return Comparison("Ticks with 50 creatures", rate, "the clock", TICKS_PER_SECOND, "ticks/s", 4)


def _stream_to(game: Game, streamer: Streamer, cell: tuple[int, int, int]) -> int:
    """Returns how many chunks were lit and meshed."""
    game.player.body.stand_in(cell)
    streamer.update()
    boxes = len(streamer.waiting)
    while streamer.waiting:
        streamer.mesh(streamer.take())
    return boxes * CHUNKS_A_BOX


def _keeping_up(where: str, world: pyramid.PyramidWorld, path: list) -> Comparison:
    """A sprinter in a straight line, through walls too, which needs more than any real run."""
    game = Game(world, KIT)
    streamer = Streamer(game)
    _stream_to(game, streamer, path[0])
    start = time.process_time()
    chunks = sum(_stream_to(game, streamer, cell) for cell in path[1:])
    ours, needed = chunks / (time.process_time() - start), chunks * SPRINT / len(path)
    return Comparison(f"Chunks lit and meshed, {where}", ours, "a sprinter", needed, "chunks/s", 5)


def _flat_memory() -> Comparison:
    """The peak over a walk of 10,000 chunks, against the peak over the next 10,000."""
    world = pyramid.create_world(13)
    game = Game(world, KIT)
    streamer, x, held = Streamer(game), 0, []
    tracemalloc.start()
    for _ in range(2):
        chunks = 0
        while chunks < LONG_WALK:
            x += 8
            chunks += _stream_to(game, streamer, (x, world.terrain.height(x, 200) + 1, 200))
            game.step(Controls())
        held.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.reset_peak()
    tracemalloc.stop()
    work = f"Peak memory over {LONG_WALK:,} chunks"
    return Comparison(work, held[0], "the next as many", held[1], "MB", 0.9)


def run() -> list[Comparison]:
    warm, desert, tomb = (pyramid.create_world(seed) for seed in ("warm", 21, 22))
    _keeping_up("", warm, [(x, -40, 0) for x in range(40)])
    over_dunes = [(x, desert.terrain.height(x, 300) + 1, 300) for x in range(400)]
    through_the_maze = [(x, tomb.plan.floors[1] + 1, 0) for x in range(-90, 90)]
    return [
        _ticks_with_fifty_creatures(),
        _keeping_up("over the desert", desert, over_dunes),
        _keeping_up("through the maze", tomb, through_the_maze),
        _flat_memory(),
    ]
