"""A process that compiles the kernel named on each line of its input, and says when it is free."""

import gc
import os
import sys

from numba.core.registry import cpu_target

from levelsmith.core.precompiling.first_runs import compile_kernel


def main() -> None:
    gc.disable()
    # Until Numba's compiler is loaded, the command is quicker to compile a kernel itself.
    cpu_target.target_context.refresh()
    print(flush=True)
    for line in sys.stdin:
        compile_kernel(line.strip())
        print(flush=True)
    # Python would take a while to free all that the compiler made.
    os._exit(0)


if __name__ == "__main__":
    main()
