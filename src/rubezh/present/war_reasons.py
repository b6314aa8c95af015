"""Why the computer would give an order, in a line."""

from rubezh.bots.advice import Reason
from rubezh.present.war_words import WarWords


def reason_text(words: WarWords, reason: Reason) -> str:
    return reason.kind
