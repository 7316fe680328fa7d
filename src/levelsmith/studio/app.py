"""The studio's FastAPI app: its pages, its API, and how a refusal is worded."""

import mimetypes
from collections.abc import Callable, Sequence

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

import levelsmith
from levelsmith.core.errors import InputError
from levelsmith.pyramid.plugins import Plugin, load_kit
from levelsmith.studio import STATIC
from levelsmith.studio.guard import Guard
from levelsmith.studio.play import api as play_api
from levelsmith.studio.puzzles import api as puzzle_api
from levelsmith.studio.reference import REFUSALS
from levelsmith.studio.worlds import api as pyramid_api
from levelsmith.studio.worlds.inspector import api as inspector_api
from levelsmith.studio.worlds.store import Worlds

_PAGES = {
    "/": "home",
    "/docs": "docs",
    "/puzzle": "puzzle",
    "/puzzle/play": "puzzle-play",
    "/pyramid": "pyramid",
    "/pyramid/play": "pyramid-play",
}
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_UNPROCESSABLE = 422
_MOST_PROBLEMS = 5


def create_app(plugins: Sequence[Plugin] = ()) -> FastAPI:
    """The app. `plugins` join every tomb that it makes; no request can name one."""
    load_kit(plugins)
    # FastAPI's own reference pages load their scripts from the internet.
    app = FastAPI(
        title="Levelsmith",
        version=levelsmith.__version__,
        summary="Block puzzles and a buried pyramid, from a seed.",
        docs_url=None,
        redoc_url=None,
        responses=REFUSALS,
    )
    app.state.worlds = Worlds(tuple(plugins))
    app.add_middleware(Guard)
    app.add_exception_handler(InputError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.include_router(puzzle_api.router, prefix="/api")
    app.include_router(pyramid_api.router, prefix="/api")
    app.include_router(inspector_api.router, prefix="/api")
    app.include_router(play_api.router, prefix="/api")
    for path, page in _PAGES.items():
        app.add_api_route(path, _page(page), include_in_schema=False)
    # Windows takes these from its registry, where scripts are often text that no browser runs.
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


def _page(name: str) -> Callable[[], FileResponse]:
    return lambda: FileResponse(STATIC / name / "index.html")


def _refuse(request: Request, error: Exception) -> JSONResponse:
    detail = str(error)
    if isinstance(error, RequestValidationError):
        problems = error.errors()[:_MOST_PROBLEMS]
        detail = "\n".join(f"{_field(each['loc'])}: {each['msg']}" for each in problems)
    # What a user typed may be quoted, and may not be text that UTF-8 can hold.
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, _UNPROCESSABLE)


def _field(location: Sequence[str | int]) -> str:
    source, *path = location
    return ".".join(map(str, path)) if any(isinstance(part, str) for part in path) else str(source)
