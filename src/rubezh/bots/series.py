"""The results of a series of games, and how far they can be trusted."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Any

CONFIDENCE = 0.95


def wilson_interval(count: int, games: int) -> tuple[float, float]:
    """Unlike the usual "plus or minus", it holds for few games, and for none or all of them won."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (count + z * z / 2) / (games + z * z)
    reach = z * sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    return middle - reach if count else 0.0, middle + reach if count < games else 1.0


@dataclass(frozen=True)
class Series:
    """`winners` has the winning side of each game, or None for a draw."""

    bots: tuple[str, ...]
    sides: tuple[str, ...]
    seed: str
    winners: list[str | None]

    def seating(self, game: int) -> dict[str, str]:
        return {side: self.bots[(game + n) % len(self.bots)] for n, side in enumerate(self.sides)}

    def to_dict(self) -> dict[str, Any]:
        won = Counter(self.seating(game)[side] for game, side in enumerate(self.winners) if side)
        games, draws = len(self.winners), self.winners.count(None)
        wins = {name: won[name] for name in self.bots}
        seats = {side: self.winners.count(side) for side in self.sides}

        def interval(count: int) -> list[float]:
            return list(wilson_interval(count, games))

        return {
            "games": games,
            "wins": wins,
            "draws": draws,
            "seats": seats,
            "seed": self.seed,
            "confidence": CONFIDENCE,
            "intervals": {
                "wins": {name: interval(count) for name, count in wins.items()},
                "draws": interval(draws),
                "seats": {side: interval(count) for side, count in seats.items()},
            },
        }
