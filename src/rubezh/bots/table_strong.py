"""The `strong` bot of the table."""

from rubezh.bots.advice import Advice
from rubezh.bots.table_greedy import GreedyBot
from rubezh.table.play.view import View


class StrongBot(GreedyBot):
    def advise(self, view: View) -> Advice:
        return Advice(self.act(view))
