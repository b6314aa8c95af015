"""Rolls a passive battle and its operations."""

from collections.abc import Mapping
from typing import NamedTuple

from rubezh.battle import passive
from rubezh.battle.model import MAX_COUNT
from rubezh.battle.referee import Referee
from rubezh.core.events import Change
from rubezh.core.names import ENEMY, SIDES, Side


class Demands(NamedTuple):
    """C10: what an army's other battles of the turn leave it for this one."""

    is_worn: bool = False  # it has taken P2's damage
    guns_to_reply: int = MAX_COUNT


class PassiveReferee(Referee):
    demands: Mapping[Side, Demands] = dict.fromkeys(SIDES, Demands())

    def fight(self) -> None:
        strength = {}
        for side in SIDES:
            army = self.battle.army(side)
            luck = self.roll_luck(side, passive.passive_luck(self.battle, army))
            strength[side] = [("A2", army.size), luck]
        margin = self.compare("P1", strength)

        # P7: damage waits here until the losses that name an arm have been taken.
        damage = dict.fromkeys(SIDES, 0)
        for side, own in zip(SIDES, (margin, -margin), strict=True):
            if not self.demands[side].is_worn and (worn := passive.attrition(own, self.rules)):
                damage[side] += worn
                self.note("P2", "attrition", side, None, [Change(side, "damage", worn)], by=-own)
        guarded = {side: self._guard(side) for side in SIDES}
        for side in SIDES:
            self._scout(side, guarded[ENEMY[side]])
        for side in SIDES:
            damage[ENEMY[side]] += self._bombard(side)
        for side in SIDES:
            self._reply(side)
        for side in SIDES:
            if damage[side]:
                lost = self.take_damage(side, damage[side])
                self.note("P7", "passive_damage", side, None, lost, damage=damage[side])
            if self.results[side].destroyed:
                self.note("A6", "destroyed", side)

    def _send(self, side: Side, rule: str, kind: str, mission: passive.Mission) -> int:
        if not mission.sent:
            return 0
        roll = self.roll(side, f"{rule}/{mission.arm}", mission.successes)
        fates = zip(roll.marks, mission.losses.marks(roll.faces), strict=True)
        roll = roll._replace(marks=["loss" if lost == "hit" else mark for mark, lost in fates])
        won = mission.successes.score(roll.faces)
        lost = self.take_from_arm(side, mission.arm, mission.losses.score(roll.faces))
        facts = {"arm": mission.arm, "target": mission.success_on, "successes": won}
        self.note(rule, kind, side, roll, lost, lost_up_to=mission.lost_up_to, **facts)
        return won

    def _guard(self, side: Side) -> int:
        guards = passive.counter_sabotage(self.battle.army(side), self.rules)
        return sum(self._send(side, "P4", "counter_sabotage", guard) for guard in guards)

    def _scout(self, side: Side, guard_successes: int) -> None:
        army = self.battle.army(side)
        if not army.operations.recon:
            return
        penalty = int(passive.recon_penalty(guard_successes, self.rules))
        found = self._send(side, "P3", "recon", passive.recon(army, penalty, self.rules))
        cancelled = min(found, passive.recon_cancelled(guard_successes, self.rules))
        intel = self.results[side].intel = int(passive.intel(found - cancelled, self.rules))
        rule, gain = "P4a" if cancelled else "P3", [Change(side, "intel", intel)]
        self.note(rule, "intel", side, None, gain, cancelled=cancelled, penalty=penalty)

    def _bombard(self, side: Side) -> int:
        """The damage that is left to follow the enemy's loss order."""
        army, enemy = self.battle.army(side), ENEMY[side]
        fire, aim = passive.bombardment(army, self.rules), army.operations.bombard.aim
        if not fire.guns:
            return 0
        roll = self.roll(side, "P5", fire.hits)
        hits, cover = fire.hits.score(roll.faces), self.battle.army(enemy).cover
        landed = [Change(enemy, "damage", hits * self.rules.bombardment.damage)]
        self.note("P5", "bombardment", side, roll, landed, target=fire.target, successes=hits)
        damage = int(passive.shell_damage(hits, cover, self.rules))
        if covered := int(passive.covered(hits, cover, self.rules)):
            spared = [Change(enemy, "damage", damage - landed[0].amount)]
            self.note("P5b", "cover", enemy, None, spared, covered=covered)
        if not aim:
            return damage
        spent = self.results[side].intel_spent = self.rules.bombardment.intel_cost
        lost = self.take_from_arm(enemy, aim, damage)
        wasted = damage + sum(change.amount for change in lost)
        changes = [Change(side, "intel", -spent), *lost]
        self.note("P5a", "aimed_fire", side, None, changes, aim=aim, wasted=wasted)
        return 0

    def _reply(self, side: Side) -> None:
        enemy = self.battle.army(ENEMY[side])
        fire = passive.counter_battery(self.battle.army(side), enemy, self.rules)
        fire = fire._replace(guns=min(fire.guns, self.demands[side].guns_to_reply))
        if fire.guns:
            roll = self.roll(side, "P6", fire.hits)
            hits = fire.hits.score(roll.faces)
            silenced = int(passive.guns_silenced(hits, enemy, self.rules))
            lost = self.take_from_arm(ENEMY[side], "artillery", silenced)
            self.note("P6", "counter_battery", side, roll, lost, target=fire.target, successes=hits)
