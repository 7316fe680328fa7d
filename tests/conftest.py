import os
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture
def levelsmith_command(tmp_path):
    """Run the real command in an empty folder, and return the finished process."""

    def run(*arguments, **environment):
        return subprocess.run(
            [sys.executable, "-m", "levelsmith", *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, **environment},
            capture_output=True,
            text=True,
            check=False,
        )

    return run
