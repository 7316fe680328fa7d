"""The WebSocket of the tomb game. Each connection has a game of its own."""

import asyncio
import contextlib
import threading

from fastapi import APIRouter, HTTPException, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.seeds import fresh_seed, seed_text
from levelsmith.game import KIT, SHORT_TOMB, Game
from levelsmith.studio.play.opening import opening_of
from levelsmith.studio.play.session import Session
from levelsmith.studio.worlds.spec import LevelSpec
from levelsmith.studio.worlds.store import Worlds
from levelsmith.voxel.files.archive import json_text
from levelsmith.voxel.mesh_wire import kit_bytes

MOST_GAMES = 8

router = APIRouter()

_REFUSED = 1008
_NAMING_A_TOMB = ("seed", "generator", "heightmap")
_seats = threading.Semaphore(MOST_GAMES)


@router.websocket("/pyramid/play")
async def play(socket: WebSocket) -> None:
    """Takes a tomb's query. Without `set` or `full` it is short; without `seed`, fresh."""
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect, ConnectionError):
        try:
            await _play(socket)
        except ValidationError as error:
            problem = error.errors()[0]
            field = ".".join(map(str, problem["loc"])) or "message"
            await _refuse(socket, f"{field}: {problem['msg']}")
        except (InputError, HTTPException) as error:
            await _refuse(socket, str(getattr(error, "detail", error)))


async def _play(socket: WebSocket) -> None:
    spec, short = _spec(socket)
    if not _seats.acquire(blocking=False):
        raise InputError(f"the studio runs up to {MOST_GAMES} games; close another tab")
    try:
        worlds: Worlds = socket.app.state.worlds["pyramid"]
        world = await asyncio.to_thread(worlds.get, spec)
        game, kit = await worlds.whole(
            socket, world, lambda: (Game(world, KIT), kit_bytes(world.palette))
        )
        # A plugin's places may hold NumPy's numbers, which the socket's own JSON refuses.
        naming = {"seed": spec.seed, "set": spec.set, "short": short}
        start = opening_of(world) | naming | {"warnings": worlds.host.warnings(spec)}
        await socket.send_text(json_text(start))
        await socket.send_bytes(kit)
        await Session(socket, game).run()
    finally:
        _seats.release()


def _spec(socket: WebSocket) -> tuple[LevelSpec, bool]:
    query = socket.query_params
    short = "set" not in query and "full" not in query
    # A part of the address that is left blank counts as left out.
    given = {name: text for name in _NAMING_A_TOMB if (text := query.get(name, "").strip())}
    seed = seed_text(given.pop("seed", fresh_seed()))
    overrides = (
        [f"{key}={value}" for key, value in SHORT_TOMB.items()] if short else query.getlist("set")
    )
    try:
        return LevelSpec.model_validate({"seed": seed, **given, "set": overrides}), short
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(
            f"{problem['loc'][0]} in the address cannot be {quoted(problem['input'])}; "
            "correct it or leave it out"
        ) from None


async def _refuse(socket: WebSocket, reason: str) -> None:
    await socket.send_json({"type": "error", "detail": reason.encode(errors="replace").decode()})
    await socket.close(_REFUSED)
