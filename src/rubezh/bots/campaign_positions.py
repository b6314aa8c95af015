"""The `strong` bot's look-ahead: what a hex is worth to an army, once the enemy has replied.

An army that ends a turn beside an enemy cannot leave if attacked (C6). So a hex is judged by the
exact odds of the best attack that could be brought against it, and of those to be made from it.
"""

from typing import NamedTuple

from rubezh.battle.model import Army
from rubezh.bots.campaign_situation import Situation

_MOST_ATTACKERS = 3
_ENEMY_STAYS, _ENEMY_COMES = 0.85, 0.35  # how far each reply is expected
_TARGET_STAYS = 0.75
_SUPPORTED = 0.6  # of the danger: an attacker that a friend attacks in turn must give up (C7)
_KEPT = 0.42  # of an objective's worth, for standing on it when an enemy could walk in
_GOOD_GROUND = 0.1


class Danger(NamedTuple):
    """The units that the enemy stands to gain, and its chance of taking the hex."""

    cost: float = 0
    advance: float = 0


class Positions:
    """`planned` has the armies whose hex at the end of the turn is settled."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self.planned: dict[str, Army] = {}
        self.doomed: set[str] = set()  # enemies that this turn's attacks should drive off

    def worth(self, army: Army, label: str) -> float:
        situation, danger = self._situation, self.danger(army, label)
        share = _KEPT * any(foe not in self.doomed for foe in situation.entered_by.get(label, ()))
        kept = situation.worth.get(label, 0) * share * (1 - danger.advance)
        if situation.turns_left == 1:  # there is no next turn to be attacked in
            return situation.worth.get(label, 0) * share
        return (
            kept
            + _GOOD_GROUND * min(situation.cover(label), 3) * (label in situation.reached_by)
            + _TARGET_STAYS * self.opening(army, label)[0]
            - situation.unit_worth * danger.cost
        )

    def danger(self, army: Army, label: str) -> Danger:
        situation, worst = self._situation, Danger()
        for replies, likelihood in (
            (situation.beside, _ENEMY_STAYS),
            (situation.reached_by, _ENEMY_COMES),
        ):
            foes = [foe for foe in replies.get(label, ()) if foe not in self.doomed]
            party = [situation.foes[foe] for foe in foes[:_MOST_ATTACKERS]]
            if 2 * sum(each.size for each in party) > army.size:
                odds = situation.assault(party, army, label)
                cost, advance = likelihood * odds.exchange, likelihood * odds.advance
                worst = Danger(max(worst.cost, cost), max(worst.advance, advance))
        if worst.cost and self.support(label) >= army.size / 2:
            return Danger(_SUPPORTED * worst.cost, worst.advance)
        return worst

    def support(self, label: str) -> int:
        """The units that will stand next to the hex."""
        near = self._situation.grid.neighbours[label]
        return sum(self.planned[each].size for each in near if each in self.planned)

    def opening(self, army: Army, label: str) -> tuple[float, str]:
        """The most that the army adds to an attack next turn, and on which hex."""
        situation, best = self._situation, (0.0, "")
        for foe in situation.beside.get(label, ()):
            if foe not in self.doomed:
                near = situation.grid.neighbours[foe]
                others = [self.planned[h] for h in near if h in self.planned and h != label]
                without = max(0, self.gain(others, foe)) if others else 0
                best = max(best, (self.gain([army, *others], foe) - without, foe))
        return best

    def gain(self, party: list[Army], target: str, rounds: int = 1) -> float:
        situation = self._situation
        odds = situation.assault(party, situation.foes[target], target, rounds)
        return situation.unit_worth * odds.exchange + odds.advance * situation.worth.get(target, 0)
