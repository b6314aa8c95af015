"""The `strong` bot of the campaign. It turns its plan into orders, each with its reason.

It keeps nothing between turns, and its work is bounded by counts, never by a clock.
"""

from collections.abc import Iterator
from dataclasses import replace

from numpy.random import Generator

from rubezh.battle.model import Bombard, Operations
from rubezh.bots.advice import Advice, Reason
from rubezh.bots.campaign_attacks import Attack, attacks, best_shelling
from rubezh.bots.campaign_goals import Goal, Strategy
from rubezh.bots.campaign_marches import March, Marches
from rubezh.bots.campaign_odds import prospect
from rubezh.bots.campaign_positions import Positions
from rubezh.bots.campaign_situation import Path, Situation
from rubezh.campaign.forecast import forecast
from rubezh.campaign.orders import Order, routes
from rubezh.campaign.scenario import COUNTS, Counts
from rubezh.campaign.state import Action
from rubezh.campaign.view import View
from rubezh.campaign.world import Force

Explained = tuple[Order, Reason]

_WORTH_A_SPADE = 1  # units, that a bombardment must gain to come before digging in
_PATROL, _LEAST_TO_DETACH = 2, 12
_SOON = 2  # turns
_ESCAPE = 1  # units of danger


class StrongCommander:
    def __init__(self, chance: Generator) -> None:
        self.chance = chance

    def act(self, view: View) -> Action:
        action: Action = self.advise(view).action
        return action

    def advise(self, view: View) -> Advice:
        picture = view.picture
        has_armies = any(force.side == picture.reader for force in picture.forces.values())
        planned = list(_Staff(Situation(picture, self.chance)).orders()) if has_armies else []
        orders = tuple(order for order, _ in planned)
        return Advice(Action("orders", picture.turn, orders), tuple(why for _, why in planned))


def _explained(order: Order, kind: str, **facts: object) -> Explained:
    return order, Reason(order.army, kind, facts)


class _Staff:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.strategy = situation, Strategy(situation)
        self.positions = Positions(situation)
        self.marches = Marches(situation, self.strategy, self.positions)
        self.attacked: set[str] = set()
        self.untended = [g for g in self.strategy.goals if g.kind == "take" and not g.sent]

    def orders(self) -> Iterator[Explained]:
        for attack in attacks(self.situation, self.positions, self.marches):
            self.attacked.add(attack.target)
            yield from self._attack(attack)
        for march in list(self.marches.plan()):
            for force, path in march.party:
                yield self._move(force, path, march) if path else self._stand(force)

    def _attack(self, attack: Attack) -> Iterator[Explained]:
        """The reason quotes the odds that the player is shown, whatever we guess of the enemy."""
        picture, target, ids = self.situation.picture, attack.target, [f.id for f in attack.party]
        is_usual = attack.rounds == picture.atlas.ruleset.battle.rounds.default
        rounds = None if is_usual else attack.rounds
        expected = forecast(picture, attack.party, target, rounds)
        assert expected
        battle = expected.battle
        odds = prospect(picture.atlas, battle.red, battle.blue, battle.hex, rounds)
        for army in ids:
            leads = army == ids[0] and len(ids) > 1
            yield _explained(
                Order(army, "attack", target, rounds=rounds, lead=leads),
                "attacks_together" if len(ids) > 1 else "attacks",
                hex=target,
                chance=odds.advance,
                partners=[each for each in ids if each != army],
            )

    def _move(self, force: Force, path: Path, march: March) -> Explained:
        situation, to = self.situation, march.to
        via = () if routes(situation.atlas, force.hex)[to][1] == path else path[:-1]
        order = Order(force.id, "move", to, via, merge=len(march.party) > 1)
        if march.garrison and force is march.party[0][0]:
            order = replace(
                order, leave=Counts(**{key: getattr(march.garrison, key) for key in COUNTS})
            )
        if order.merge:
            partners = [other.id for other, _ in march.party if other is not force]
            return _explained(order, "concentrates", partners=partners, units=march.army.size)
        kind, facts = self._purpose(force, path)
        if not march.garrison and (spare := self._errand(force)):
            order = replace(order, leave=Counts(infantry=_PATROL))
            facts["errand"] = spare.hex
        return order, Reason(force.id, kind, facts)

    def _purpose(self, force: Force, path: Path) -> tuple[str, dict[str, object]]:
        situation, positions, to = self.situation, self.positions, path[-1]
        for label in path:
            if label in situation.worth and not situation.holds(label):
                return "takes", {"hex": label, "points": situation.atlas.objectives[label]}
            if label in situation.foes:
                return "overruns", {"hex": label}
        if target := positions.opening(force.army, to)[1]:
            return "closes_in", {"hex": target}
        before, after = (positions.danger(force.army, label).cost for label in (force.hex, to))
        if before - after > _ESCAPE:
            return "withdraws", {"threat": self._threat(force.hex)}
        goal = self.strategy.goal_of.get(force.id)
        if goal is None:
            return "takes_ground", {}
        if goal.kind != "guard" and not situation.is_seen(goal.hex):
            return "scouts", {"hex": goal.hex}
        return "covers" if goal.kind == "guard" else "advances", {"hex": goal.hex}

    def _errand(self, force: Force) -> Goal | None:
        """An objective that no army is making for, and that a patrol left behind could look at."""
        army, situation = force.army, self.situation
        can_spare = army.size >= _LEAST_TO_DETACH and army.infantry > _PATROL
        if not can_spare or self.marches.room <= 0 or force.hex in situation.reached_by:
            return None
        own = self.strategy.goal_of.get(force.id)
        if own and own.kind != "guard" and self.strategy.turns_to(own, force.hex) <= _SOON:
            return None  # it may need every unit there
        for goal in self.untended:
            in_time = self.strategy.turns_to(goal, force.hex) <= min(3, situation.turns_left - 1)
            if in_time and goal.hex not in situation.reached_by and goal.hex not in situation.foes:
                self.untended.remove(goal)
                self.marches.room -= 1
                return goal
        return None

    def _stand(self, force: Force) -> Explained:
        situation, army, here = self.situation, force.army, force.hex
        # An enemy that fights an active battle fights no passive one (C10).
        targets = [foe for foe in situation.beside.get(here, ()) if foe not in self.attacked]
        shelling = best_shelling(situation, force, targets)
        level, rules = situation.picture.holding(here).fortification, situation.atlas.rules
        can_dig = army.engineers and rules.fortify_adds and level < rules.max_fortification
        if shelling and (shelling.worth >= _WORTH_A_SPADE or not can_dig):
            scouts = army.special_forces * self._is_unknown(shelling.target)
            operations = Operations(scouts, bombard=Bombard(army.artillery))
            order = Order(force.id, "defend", shelling.target, operations=operations)
            return _explained(order, "bombards", hex=shelling.target, hits=shelling.hits)
        if can_dig:
            return _explained(Order(force.id, "fortify"), "digs_in", threat=self._threat(here))
        for target in filter(self._is_unknown, targets if army.special_forces else ()):
            order = Order(force.id, "defend", target, operations=Operations(army.special_forces))
            return _explained(order, "reconnoitres", hex=target)
        if here in situation.worth:
            return _explained(Order(force.id), "guards", hex=here, threat=self._threat(here))
        return _explained(Order(force.id), "holds", threat=self._threat(here))

    def _threat(self, label: str) -> int:
        return self.situation.units_in(self.situation.reached_by.get(label, ()))

    def _is_unknown(self, label: str) -> bool:
        picture = self.situation.picture
        return any(
            seen.hex == label and not (seen.dossier and seen.dossier.turn >= picture.turn - 1)
            for seen in picture.sightings
        )
