"""Time and peak memory of `rubezh map`: a usual Tiled map, ten times it, and the largest."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import rubezh

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from tiled_support import as_xml, chart, layer, objects

SIZES = ((30, 20), (100, 60), (200, 200))
RUNS = 3


def tiled_map(columns, rows):
    """Two layers, and a place for every 50 hexes."""
    dice = random.Random(1)
    layers = (
        layer([[dice.choice(gids) for _ in range(columns)] for _ in range(rows)])
        for gids in ((1, 1, 2, 3), (0, 0, 0, 4))
    )
    towns = (
        {"name": f"Town {n}", "x": 24 * (n % columns) + 16, "y": 28 * (n // columns) + 20}
        for n in range(0, columns * rows, 50)
    )
    return as_xml(chart(*layers, objects(*towns)))


def in_python(path):
    began = time.process_time()
    rubezh.load_map(path).to_dict()
    return time.process_time() - began


def as_command(path, output):
    """Seconds of processor time, and megabytes."""
    process = subprocess.Popen([sys.executable, "-m", "rubezh", "map", path, "--output", output])
    usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        paths = {size: Path(folder, "{}x{}.tmx".format(*size)) for size in SIZES}
        # The commands go first, as a child starts with its parent's peak memory.
        for size, path in paths.items():
            path.write_text(tiled_map(*size))
            for ending in ("json", "png"):
                runs = [as_command(path, path.with_suffix(f".{ending}")) for _ in range(RUNS)]
                seconds, memory = map(median, zip(*runs, strict=True))
                print(f"{path.stem}, command, {ending}: {seconds:.2f} s, {memory:.0f} MB")
        for path in paths.values():
            print(
                f"{path.stem}, Python: {1000 * median(in_python(path) for _ in range(RUNS)):.0f} ms"
            )
