"""Rolls an active battle, round by round."""

from collections import Counter

from rubezh.battle import active
from rubezh.battle.active import Front, Sortie, Throw
from rubezh.battle.referee import Referee
from rubezh.core.distribution import Amount
from rubezh.core.events import Change
from rubezh.core.names import ENEMY, SIDES, Side


class ActiveReferee(Referee):
    def fight(self) -> None:
        for side in SIDES:
            if self.battle.army(side).operations.ordered:
                self.note("A7", "operations_skipped", side)
        while self._fight_round():
            self.round += 1

    def _fight_round(self) -> bool:
        """Whether the battle goes on."""
        battle = self.battle
        red, blue = active.muster(battle, self.results["red"].units, self.results["blue"].units)
        fronts: dict[Side, Front] = {"red": red, "blue": blue}
        strength = {side: [("A2", fronts[side].stakes.power)] for side in SIDES}
        saved = dict.fromkeys(SIDES, 0)

        for side in SIDES:
            self._note_boost(side, fronts[side])
        if self.round == 1:  # B12: aircraft fly in the first round only
            for side in SIDES:
                strength[side].append(("B3a", self._fly(side, fronts[ENEMY[side]])))
        for side, front in fronts.items():
            hits = self._fire(side, "artillery", front.artillery)
            strength[ENEMY[side]].append(("B4", -hits * front.artillery.effect))
        for side, front in fronts.items():
            hits = self._fire(side, "armour", front.armour)
            strength[ENEMY[side]].append(("B5", -hits * front.armour.effect))
            saved[side] = active.saves(hits, self.rules)
        for side, front in fronts.items():
            strength[side] += ("B6", front.encirclement), ("B7", front.ground)
            self._note_ground(side, front)
        for side, front in fronts.items():
            strength[side].append(self.roll_luck(side, front.luck.pool))
        margin = self.compare("B8", strength)

        lost = active.losses(battle, red.stakes, blue.stakes, margin, *saved.values())
        margins: dict[Side, int] = {"red": margin, "blue": -margin}
        for side in SIDES:
            if battle.army(side).attacks:
                won, needed = max(0, margins[side]), fronts[side].stakes.needed
                raised = needed - active.successes_needed(0, self.rules)
                self.note("B9", "successes", side, successes=won, needed=needed, engineers=raised)
        for side, count in zip(SIDES, lost, strict=True):
            self._suffer(side, int(count), fronts[ENEMY[side]], margins[side], saved[side])
        return self._end_round(active.advancing(battle, red.stakes, blue.stakes, margin, *lost))

    def _note_boost(self, side: Side, front: Front) -> None:
        units = self.results[side].units
        if front.values != units:
            raised = [
                Change(side, f"{arm}_value", value - units[arm])
                for arm, value in front.values.items()
                if value != units[arm]
            ]
            values = {arm: value for arm, value in front.values.items() if value != units[arm]}
            self.note("B1", "boost", side, None, raised, values=values)

    def shoot_down(self, side: Side, enemy: Front) -> tuple[Sortie, int]:
        """B3: the side's aircraft, and how many of them are downed."""
        sortie = active.sortie(self.battle.army(side), enemy.values["air_defence"], self.rules)
        downed = 0
        if sortie.flak.dice:
            roll = self.roll(ENEMY[side], "B3", sortie.flak)
            downed = sortie.flak.score(roll.faces)
            lost = self.results[side].aircraft_lost = Counter(sortie.planes[:downed])
            changes = [Change(side, kind, -count) for kind, count in lost.items()]
            fired_at = sortie.planes[: sortie.flak.score(roll.faces[:-1]) + 1]
            targets = dict(zip(fired_at, sortie.flak.targets, strict=False))
            self.note("B3", "air_defence", ENEMY[side], roll, changes, targets=targets)
        return sortie, downed

    def _fly(self, side: Side, enemy: Front) -> int:
        sortie, downed = self.shoot_down(side, enemy)
        support = sortie.support - sortie.support_lost[downed]
        if flying := sortie.planes[downed:]:
            gain = [Change(side, "strength", support)]
            self.note("B3a", "air_support", side, None, gain, aircraft=dict(Counter(flying)))
        return support

    def _fire(self, side: Side, kind: str, throw: Throw) -> int:
        if not throw.pool.dice:
            return 0
        roll = self.roll(side, throw.rule, throw.pool)
        hits = throw.pool.score(roll.faces)
        changes = [Change(ENEMY[side], "strength", -hits * throw.effect)]
        if kind == "armour":
            changes.insert(0, Change(side, "damage", -active.saves(hits, self.rules)))
        self.note(throw.rule, kind, side, roll, changes, target=throw.target, successes=hits)
        return hits

    def _note_ground(self, side: Side, front: Front) -> None:
        battle = self.battle
        if front.encirclement:
            gain = [Change(side, "strength", front.encirclement)]
            self.note("B6", "encirclement", side, None, gain)
        obstacle = battle.hex.terrain + battle.hex.fortification
        if obstacle and battle.army(side).attacks and not battle.army(ENEMY[side]).attacks:
            penalty = [Change(side, "strength", front.ground)]
            self.note("B7", "ground", side, None, penalty, cleared=obstacle + front.ground)

    def _suffer(self, side: Side, lost: int, enemy: Front, margin: int, saved: int) -> None:
        damage = int(active.damage(enemy.stakes.power, margin, saved, self.rules))
        fire = active.fire_damage(enemy.stakes.power, self.rules)
        defeat = int(active.defeat_damage(margin, self.rules))
        facts = {"damage": damage, "fire": fire, "defeat": defeat, "saved": saved}
        self.note("B10", "damage", side, None, self.take_damage(side, lost), **facts)

    def _end_round(self, advancing: tuple[Amount, Amount]) -> bool:
        for side, result in self.results.items():
            if result.destroyed:
                self.note("A6", "destroyed", side)
        for side, advances in zip(SIDES, advancing, strict=True):
            if advances:
                self.results[side].advances = True
                self.note("B11", "advance", side)
        if self.round == self.battle.round_limit or any(
            result.advances or result.destroyed for result in self.results.values()
        ):
            return False
        goes_on = True
        for side, result in self.results.items():
            army, lost = self.battle.army(side), result.losses.total()
            if active.stops(army, lost, self.rules):
                self.note("B12", "break_off", side, lost=lost, began=army.size)
                goes_on = False
        return goes_on
