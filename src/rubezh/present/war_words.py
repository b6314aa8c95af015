"""A campaign's sides, hexes and armies in words, and its notes as lines of a report."""

from collections.abc import Iterator, Mapping
from typing import Any

from rubezh.battle.model import Army
from rubezh.campaign.field import Note
from rubezh.campaign.scenario import PUBLIC, UMPIRE
from rubezh.campaign.view import Picture, Sighting
from rubezh.core.events import Roll
from rubezh.core.text import Text
from rubezh.present.language import Speaker, later
from rubezh.present.map_drawing import rough_size
from rubezh.present.order_words import hex_name
from rubezh.present.report import Line
from rubezh.present.terms import counted, term

_READERS = {UMPIRE: later("Umpire"), PUBLIC: later("Everyone")}
_NOTES = {
    "order_lapsed": later("its order can no longer be carried out"),
    "on_a_friend": later("does not attack {hex}, which a friend holds"),
    "too_weak": later("is too weak to attack {hex}"),
    "gave_up": later("is attacked, and gives up its attack on {hex}"),
    "crowded_out": later("finds no room to join the attack on {hex}"),
    "moved": later("moves from {start} to {end}"),
    "pinned": later("is under attack, and cannot leave for {hex}"),
    "halted": later("stops beside the enemy, short of {hex}"),
    "blocked": later("finds {hex} occupied, and stops"),
    "collided": later("runs into the enemy at {hex}, and attacks"),
    "gave_way": later("gives way to a far stronger enemy at {hex}"),
    "no_room_to_split": later("stays whole and in place, as its side may have no more armies"),
    "left_behind": later("is left behind in {hex}: {units}"),
    "merged": later("merges into the army in {hex}"),
    "overruns": later("overruns a token in {hex} ({enemy})"),
    "overrun": later("is overrun and destroyed in {hex}: {lost}"),
    "losses": later("losses: {lost}"),
    "passive_losses": later("losses in passive battles with the enemies beside it: {lost}"),
    "destroyed": later("is destroyed in {hex}"),
    "advanced": later("advances from {start} into {hex}"),
    "retreated": later("retreats from {start} to {hex}"),
    "trapped": later("has nowhere to retreat from {hex}, and is destroyed: {lost}"),
    "no_operations": later(
        "carries out no operations against {hex}: one of the two has fought an active battle,"
        " or no enemy is there"
    ),
    "fortified": later("fortifies {hex} to level {level}"),
    "not_fortified": later("does not fortify {hex}"),
    "arrived": later("arrives in {hex}: {units}"),
    "delayed": later("cannot yet arrive in {hex}"),
    "tie": later("a tie at {hex} is settled by a die"),
    "took": later("takes the objective {hex}"),
    "abandoned": later("nobody holds the objective {hex} any more"),
    "eliminated": later("has no army left"),
    "late": later("sent no orders, and follows its standing ones"),
    "taken_off_table": later("the battle at {hex} is taken off the table, and rolled"),
    "changed_after_preview": later("the turn was changed after its preview. Reason: {reason}"),
    "amended": later("the turn was amended. Reason: {reason}"),
    "edit_lapsed": later("an edit no longer fits the amended turn, and is dropped: {reason}"),
    "added": later("is placed in {hex} by the umpire: {units}. Reason: {reason}"),
    "changed": later("is changed by the umpire, in {hex}: {units}. Reason: {reason}"),
    "removed": later("is taken from {hex} by the umpire. Reason: {reason}"),
    "set_terrain": later("the terrain of {hex} is now: {terrain}. Reason: {reason}"),
    "set_owner": later("the owner of {hex} is now: {owner}. Reason: {reason}"),
    "set_fortification": later(
        "the fortification of {hex} is now {fortification}. Reason: {reason}"
    ),
}
_ENDINGS = {
    "points": later("The war is won on points: {winner}"),
    "time": later("Time is up, and the most points win: {winner}"),
    "last_standing": later("The last with armies wins: {winner}"),
}


class WarWords:
    def __init__(self, say: Speaker, picture: Picture) -> None:
        self.say, self.picture, self.atlas = say, picture, picture.atlas

    def side(self, side: str) -> str:
        """Or any other reader."""
        if side in _READERS:
            return self.say(_READERS[side])
        return self.say.text(self.atlas.sides[side].name) or side

    def hex(self, label: str) -> str:
        return hex_name(self.say, self.picture, label)

    def army(self, name: Text, side: str) -> str:
        """With its side, unless that is the reader's."""
        own = side == self.picture.reader
        return self.say.text(name) if own else f"{self.say.text(name)} ({self.side(side)})"

    def make_up(self, army: Army) -> str:
        rest = {"intel": army.intel, "command": army.command}
        return "; ".join(
            filter(None, (counted(self.say, each) for each in (army.units, army.aircraft, rest)))
        )

    def sighting(self, seen: Sighting) -> str:
        say = self.say
        size = say("units: {size}", size=rough_size(seen))
        if seen.dossier is None:
            return size
        known = {"name": say.text(seen.dossier.name), "army": self.make_up(seen.dossier.army)}
        return (
            size
            + "; "
            + say("on turn {turn} it was {name}: {army}", turn=seen.dossier.turn, **known)
        )

    def points(self) -> str:
        listed = ", ".join(f"{self.side(side)} {n}" for side, n in self.picture.points.items())
        return self.say("Points: {points}", points=listed)

    def ending(self) -> str:
        say, result = self.say, self.picture.result
        if result is None:
            return ""
        winners = [self.side(s) for s, team in self.atlas.team_of.items() if team == result.winner]
        return (
            say(_ENDINGS[result.cause], winner=", ".join(winners))
            if winners
            else say("The war is drawn")
        )

    def _changes(self, facts: Mapping[str, Any]) -> Iterator[str]:
        say = self.say
        yield from (f"{term(say, key)} {count}" for key, count in facts["units"].items())
        if "start" in facts:
            yield say("moved from {hex}", hex=self.hex(facts["start"]))
        if "old_name" in facts:
            yield say("formerly “{name}”", name=say.text(Text(**facts["old_name"])))

    def note(self, note: Note) -> Line:
        say, facts = self.say, dict(note.facts)
        if "path" in facts:
            facts["end"] = facts["path"][-1]
        for key, value in list(facts.items()):
            if key in ("hex", "start", "end"):
                facts[key] = self.hex(value)
            elif key in ("enemy", "owner"):
                facts[key] = self.side(value) if value else say("nobody")
            elif key in ("units", "lost"):
                facts[key] = ", ".join(f"{term(say, k)} {n}" for k, n in value.items() if n) or "—"
            elif key == "terrain":
                facts[key] = term(say, value)
        if note.kind == "changed":
            facts["units"] = ", ".join(self._changes(note.facts)) or "—"
        who = self.army(note.army, note.side) if note.army else self.side(note.side or UMPIRE)
        toss = note.toss
        roll = toss and Roll("0", toss.sides, toss.faces, ["hit"] * len(toss.faces))
        kind = "passive_losses" if (note.rule, note.kind) == ("C10", "losses") else note.kind
        return Line(note.rule, None, who, say(_NOTES[kind], **facts), roll or None)
