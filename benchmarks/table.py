"""Checking a position, as it grows tenfold."""

import random
import time
from statistics import median

import rubezh


def position(chance: random.Random, teams: int) -> dict:
    """Platoons of six, loosely placed, so that a few teams overlap or are out of command."""
    columns = teams // 24

    def company(side: str, bottom: int) -> dict:
        platoons = [
            {
                "id": f"{side}{number}",
                "teams": [
                    {
                        "id": f"{side}{number}-{n}",
                        "leader": n == 0,
                        "at": [
                            number // 2 * 14 + 2.5 + n % 3 * 4.5 + chance.uniform(-1, 1),
                            bottom + number % 2 * 9 + 2.5 + n // 3 * 4 + chance.uniform(-1, 1),
                        ],
                        "facing": chance.uniform(0, 360),
                    }
                    for n in range(6)
                ],
            }
            for number in range(2 * columns)
        ]
        right, top = columns * 14, bottom + 18
        return {
            "zone": [[0, bottom], [right, bottom], [right, top], [0, top]],
            "platoons": platoons,
        }

    return {
        "table": [columns * 14, 48],
        "objectives": [{"id": f"o{n}", "at": [7 + 14 * n, 21]} for n in range(columns)],
        "red": company("r", 0),
        "blue": company("b", 30),
    }


def main() -> None:
    chance = random.Random()
    jobs = {
        "check": lambda loaded: rubezh.check_deployment(loaded).to_dict(),
        "objectives": lambda loaded: rubezh.objectives(loaded, "red").to_dict(),
    }

    def seconds(job, teams: int, load: bool) -> float:
        data = position(chance, teams)
        subject = rubezh.load_position(data) if load else data
        began = time.perf_counter()
        job(subject)
        return time.perf_counter() - began

    for name, job, load in [
        ("load", rubezh.load_position, False),
        *((*j, True) for j in jobs.items()),
    ]:
        small, large = (median(seconds(job, n, load) for _ in range(30)) for n in (120, 1200))
        print(f"{name}: {small * 1e3:.2f} ms for 120 teams, {large / small:.1f}× that for 1,200")


if __name__ == "__main__":
    main()
