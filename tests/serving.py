"""A real studio on a free loopback port, for tests and benchmarks."""

import contextlib
import os
import subprocess
import sysconfig
import threading

from levelsmith.studio.app import create_app
from levelsmith.studio.server import address_of, listen, server_for

# The text of two plugins. The first leaves a tomb playable, and the second does not.
PAVED_ROOMS = """
from levelsmith import pyramid

@pyramid.room(weight=50)
def paved_room(room, painter):
    y = room.core.lo[1]
    painter.box(room.core.layers(y - 1, y), "basalt")
"""
CHOKED_ROOMS = """
from levelsmith import pyramid

@pyramid.room(weight=50)
def choked_room(room, painter):
    painter.box(room.box, "basalt")
"""


def running_studio(plugins=()):
    return serving(create_app(plugins))


@contextlib.contextmanager
def serving(app, port=0):
    server = server_for(app)
    with listen(port) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield address_of(listener)
        finally:
            server.should_exit = True
            thread.join()


@contextlib.contextmanager
def studio_with_plugin(folder, source):
    """A studio whose one plugin is a file, in a folder whose name a shell needs quoted."""
    path = folder / "King's rooms" / "my room.py"
    path.parent.mkdir()
    path.write_text(source)
    with running_studio([path]) as address:
        yield address


def run_in_shell(command, folder):
    """Run a command as it was copied from a page, with this Python's `levelsmith`."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
