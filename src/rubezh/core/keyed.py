"""Dice that follow from a secret and a pool's name, on any machine. See docs/dice.md."""

import hmac
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Protocol


class Dice(Protocol):
    def roll(self, name: str, dice: int, sides: int) -> list[int]: ...


@lru_cache(maxsize=64)
def _keyed(secret: str) -> hmac.HMAC:
    """Setting the key is most of the cost of a small pool."""
    return hmac.new(secret.encode(), digestmod="sha256")


@dataclass(frozen=True)
class KeyedDice:
    secret: str

    def roll(self, name: str, dice: int, sides: int) -> list[int]:
        width = (sides.bit_length() + 7) // 8
        # Numbers past the last whole run of faces are skipped, or low faces would be favoured.
        fair_below = 256**width // sides * sides
        keyed = _keyed(self.secret)
        faces: list[int] = []
        blocks = count()
        while len(faces) < dice:
            block = keyed.copy()
            block.update(f"{name}/{next(blocks)}".encode())
            digest = block.digest()
            for start in range(0, len(digest) - width + 1, width):
                number = int.from_bytes(digest[start : start + width])
                if number < fair_below:
                    faces.append(number % sides + 1)
                    if len(faces) == dice:
                        break
        return faces
