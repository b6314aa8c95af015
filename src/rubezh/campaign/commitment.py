"""C20: a turn's dice, which the umpire is bound to before orders close. See docs/dice.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from rubezh.core.keyed import Dice, KeyedDice

MAX_AMENDMENTS = 20


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def chain(secret: str, edition: int) -> list[str]:
    """The turn's hash, and then each edition's secret up to this one's.

    Each is the hash of the next, so revealing one commits the umpire to an amendment's.
    """
    links = [secret]
    for _ in range(edition + 1):
        links.append(digest(links[-1]))
    return links[::-1]


def whole_chain(dice: Dice, turn: int) -> list[str]:
    """From the game's own key, which is never shown."""
    last = bytes(face - 1 for face in dice.roll(f"turn/{turn}", 32, 256)).hex()
    return chain(last, MAX_AMENDMENTS)


@dataclass(frozen=True)
class NamedDice:
    """The dice of one battle or tie."""

    keyed: KeyedDice
    prefix: str

    def roll(self, name: str, dice: int, sides: int) -> list[int]:
        return self.keyed.roll(f"{self.prefix}/{name}", dice, sides)


def dice_of(secret: str, salts: Mapping[str, str], name: str) -> NamedDice:
    key = "\n".join([secret, *(f"{side}={salts[side]}" for side in sorted(salts))])
    return NamedDice(KeyedDice(key), name)
