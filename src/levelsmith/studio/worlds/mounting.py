"""Mounting a generator: its inspector at `/NAME`, and every route under `/api/NAME`.

Any `levelsmith.quest.generators.Generator` can be served. A subclass of `Host` adds the rest.

    app = levelsmith.studio.app.create_app()
    mount(app, Host(my_generator))
"""

from fastapi import APIRouter, Depends, FastAPI, Request

from levelsmith.studio.play.api import mount_game
from levelsmith.studio.replies import page
from levelsmith.studio.worlds import api, chunks, exports
from levelsmith.studio.worlds.host import Host
from levelsmith.studio.worlds.inspector import api as inspector
from levelsmith.studio.worlds.inspector import meshes
from levelsmith.studio.worlds.store import Worlds

_ROUTERS = (api.router, chunks.router, exports.router, inspector.router, meshes.router)


def mount(app: FastAPI, host: Host, *own_routers: APIRouter) -> None:
    """Serve a generator's levels. Its store is kept in `app.state.worlds`, under its name."""
    name = host.generator.name
    worlds = app.state.worlds[name] = Worlds(host, app.state.workshop)

    # The routes are written once, so each request is told whose worlds it is about.
    async def choose_worlds(request: Request) -> None:
        request.state.worlds = worlds

    for router in (*_ROUTERS, *host.routers, *own_routers):
        app.include_router(
            router, prefix=f"/api/{name}", tags=[name], dependencies=[Depends(choose_worlds)]
        )
    app.add_api_route(f"/{name}", page("inspector"), include_in_schema=False)
    if host.game:
        mount_game(app, worlds, host.game)
