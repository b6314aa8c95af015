"""What is the same for both kinds of stored game."""

import os
from collections.abc import Mapping
from typing import Any, Self

from rubezh.app.language import worded
from rubezh.files.documents import Document
from rubezh.games import archive, lobby
from rubezh.games.seats import Seats
from rubezh.games.store import Store

Request = Mapping[str, Any] | Document


class Stored:
    """The games under `home`: by default RUBEZH_HOME, or else the user's data folder.

    Bots move before a call returns. A server turns that off, and moves them in the background.
    """

    @worded
    def __init__(self, home: str | os.PathLike[str] | None = None, *, bots: bool = True) -> None:
        self.store = Store(home)
        self.seats = Seats(self.store)
        self._bots = bots

    @classmethod
    def beside(cls, other: "Stored") -> Self:
        """With the other's connections and caches."""
        twin = cls.__new__(cls)
        vars(twin).update(vars(other))
        return twin

    @worded
    def delete(self, game: str, *, lang: str | None = None) -> None:
        lobby.delete(self.store, game)

    @worded
    def export(self, game: str, *, lang: str | None = None) -> bytes:
        """The whole game as one file, with its secrets and links."""
        return archive.export(self.store, game)

    @worded
    def take_in(self, content: bytes, *, lang: str | None = None) -> str:
        """Imports what `export` gave, and gives the game's id."""
        return archive.take_in(self.store, content)

    def _let_bots_move(self, game: str) -> None:
        while self._bots and self.seats.play_bot(game):
            pass
