"""Why the computer would do a thing on the table, in a line."""

from rubezh.bots.advice import Reason
from rubezh.present.language import Speaker
from rubezh.table.play.state import Board


def reason_text(say: Speaker, board: Board, reason: Reason) -> str:
    return reason.kind
