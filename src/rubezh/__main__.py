"""Where the `rubezh` command starts."""

import gc
import os
import sys


def start() -> int:
    # Our arrays are too short to gain from threads, and we use no pydantic plugin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Importing makes many objects and no garbage. Collecting them anyway, then and at exit,
    # is a good part of a short command's time.
    gc.set_threshold(200_000)
    from rubezh.cli.main import main

    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(start())
