"""The `strong` bot of the campaign."""

from rubezh.bots.advice import Advice
from rubezh.bots.campaign_greedy import GreedyCommander
from rubezh.campaign.view import View


class StrongCommander(GreedyCommander):
    def advise(self, view: View) -> Advice:
        return Advice(self.act(view))
