"""The bots by name."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, Protocol

from numpy.random import Generator, default_rng

from rubezh.bots.campaign_greedy import GreedyCommander
from rubezh.bots.campaign_random import RandomCommander
from rubezh.bots.campaign_strong import StrongCommander
from rubezh.bots.table_greedy import GreedyBot
from rubezh.bots.table_random import RandomBot
from rubezh.bots.table_strong import StrongBot


class Bot(Protocol):
    def act(self, view: Any) -> Any: ...


BOTS: dict[str, dict[str, Callable[[Generator], Bot]]] = {
    "random": {"table": RandomBot, "campaign": RandomCommander},
    "greedy": {"table": GreedyBot, "campaign": GreedyCommander},
    "strong": {"table": StrongBot, "campaign": StrongCommander},
}


def bot(name: str, seed: str, kind: str = "table") -> Bot:
    """The seed is hashed, so the bot cannot work back to a secret that the seed was made from."""
    return BOTS[name][kind](default_rng(int.from_bytes(sha256(seed.encode()).digest())))
