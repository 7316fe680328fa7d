import os
import shutil
import subprocess
import sys
from pathlib import Path

import levelsmith

PROGRAM = """
import logging
logging.basicConfig(level=logging.INFO)
from levelsmith.core.probe import answer
print(answer())
"""
KERNEL = """
from levelsmith.core.kernels import kernel
from levelsmith.core.probe_constant import ANSWER

@kernel
def answer():
    return ANSWER
"""


def test_a_kernel_compiles_once_and_again_when_a_file_that_it_imports_changes(tmp_path):
    package = shutil.copytree(Path(levelsmith.__file__).parent, tmp_path / "levelsmith")
    (package / "core/probe.py").write_text(KERNEL)

    def run_with(answer):
        (package / "core/probe_constant.py").write_text(f"ANSWER = {answer}")
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        done = subprocess.run(
            [sys.executable, "-Bc", PROGRAM], cwd=tmp_path, env=environment, capture_output=True
        )
        return int(done.stdout), b"Compiling" in done.stderr

    assert [run_with(1), run_with(1), run_with(2)] == [(1, True), (1, False), (2, True)]


def test_cached_kernels_run_without_the_compiler_being_imported():
    program = """
import sys
from levelsmith import pyramid
assert pyramid.check(pyramid.create_world(7, {"shape.height": 64}))
print("numba.np.linalg" in sys.modules)
"""
    runs = [subprocess.check_output([sys.executable, "-c", program], text=True) for _ in range(2)]
    assert runs[-1] == "False\n"
