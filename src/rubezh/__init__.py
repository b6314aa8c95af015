"""A wargame referee: exact odds, and dice that players can check."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"

if TYPE_CHECKING:
    from rubezh.app.public import *  # noqa: F403
else:
    # Loaded on first use, so that the command line decides for itself what to import and how.
    def __getattr__(name: str) -> object:
        public = import_module("rubezh.app.public")
        if name not in (*public.__all__, "__all__"):
            raise AttributeError(f"module 'rubezh' has no attribute {name!r}")
        return globals().setdefault(name, getattr(public, name))

    def __dir__() -> list[str]:
        return __getattr__("__all__")
