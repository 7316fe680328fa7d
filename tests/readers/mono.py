"""Compile C# with Mono and run it. A missing Mono is a failure: `make test-readers` installs it."""

import shutil
import subprocess
from pathlib import Path

INTEGRATIONS = Path(__file__).parents[2] / "integrations"


def compile_csharp(sources, program, references=()):
    """Build `program` (an .exe path) from the source files, and return it. Warnings are errors."""
    assert shutil.which("mcs"), "Mono's compiler is missing; run make test-readers"
    options = ["-warnaserror", "-optimize", f"-out:{program}", *(f"-r:{r}" for r in references)]
    done = _finished(["mcs", *options, *sources])
    assert done.returncode == 0, done.stdout + done.stderr
    return program


def run_csharp(program, *arguments, check=True):
    """The finished process, with its output as text. With `check`, it must have succeeded."""
    done = _finished(["mono", program, *arguments])
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def _finished(command):
    return subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", timeout=120, check=False
    )
