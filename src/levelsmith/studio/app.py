"""The studio's FastAPI app: its pages, its API, and how a refusal is worded."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator, Sequence
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

import levelsmith
from levelsmith.core.errors import InputError
from levelsmith.core.files import PathLike
from levelsmith.core.progress import current_stages
from levelsmith.studio import STATIC
from levelsmith.studio.guard import Guard
from levelsmith.studio.puzzles import api as puzzle_api
from levelsmith.studio.puzzles import own_game
from levelsmith.studio.reference import REFUSALS
from levelsmith.studio.replies import page
from levelsmith.studio.worlds import uploads
from levelsmith.studio.worlds.dungeon import api as dungeon_api
from levelsmith.studio.worlds.dungeon.host import DungeonHost
from levelsmith.studio.worlds.mounting import mount
from levelsmith.studio.worlds.plugins import shared_out
from levelsmith.studio.worlds.pyramid.host import PyramidHost
from levelsmith.studio.worlds.workshop import Workshop

_PAGES = {
    "/": "home",
    "/docs": "docs",
    "/puzzle": "puzzle",
    "/puzzle/play": "puzzle-play",
}
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_UNPROCESSABLE = 422
_MOST_PROBLEMS = 5


def create_app(plugins: Sequence[Any] = (), theme: PathLike | None = None) -> FastAPI:
    """The app. No request can name a file, so the plugins and a theme's folder are given here."""
    shares = shared_out(plugins)
    dungeons = DungeonHost(shares.dungeon, theme)

    @contextlib.asynccontextmanager
    async def while_serving(app: FastAPI) -> AsyncIterator[None]:
        with dungeons.themes.kept_up_to_date():
            yield

    # FastAPI's own reference pages load their scripts from the internet.
    app = FastAPI(
        title="Levelsmith",
        version=levelsmith.__version__,
        summary="Block puzzles, dungeons and a buried pyramid, from a seed.",
        docs_url=None,
        redoc_url=None,
        responses=REFUSALS,
        lifespan=while_serving,
    )
    app.state.workshop, app.state.worlds = Workshop(), {}
    # A request that waits for news asks this, so that it does not hold up a server that stops.
    app.state.is_stopping = lambda: False
    app.add_middleware(Guard)
    app.add_exception_handler(InputError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.include_router(puzzle_api.router, prefix="/api")
    app.include_router(own_game.router, prefix="/api")
    mount(app, PyramidHost(shares.pyramid))
    mount(app, dungeons, *dungeon_api.ROUTERS)
    app.include_router(uploads.router, prefix="/api")
    app.add_api_route("/api/progress", _progress, include_in_schema=False)
    for path, folder in _PAGES.items():
        app.add_api_route(path, page(folder), include_in_schema=False)
    # Windows takes media types from its registry, which often calls a script plain text. No browser
    # runs a script that is sent as that.
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


async def _progress() -> list[str]:
    """What the studio is doing, for a page that has been kept waiting."""
    return [each.label for each in current_stages()]


def _refuse(request: Request, error: Exception) -> JSONResponse:
    detail = str(error)
    if isinstance(error, RequestValidationError):
        problems = error.errors()[:_MOST_PROBLEMS]
        detail = "\n".join(f"{_field(each['loc'])}: {each['msg']}" for each in problems)
    # The detail may quote what a user typed, which can hold characters that UTF-8 cannot.
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, _UNPROCESSABLE)


def _field(location: Sequence[str | int]) -> str:
    """The field's dotted name. A problem with no one field is named by its source, as "body"."""
    source, *path = location
    names_a_field = any(isinstance(part, str) for part in path)
    return ".".join(map(str, path)) if names_a_field else str(source)
