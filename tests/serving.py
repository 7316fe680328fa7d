"""A real studio on a free loopback port, for tests and benchmarks."""

import contextlib
import threading

from levelsmith.studio.app import create_app
from levelsmith.studio.server import address_of, listen, server_for


@contextlib.contextmanager
def running_studio(plugins=()):
    server = server_for(create_app(plugins))
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield address_of(listener)
        finally:
            server.should_exit = True
            thread.join()
