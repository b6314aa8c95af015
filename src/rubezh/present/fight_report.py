"""The report of a rolled battle."""

from collections.abc import Iterator
from itertools import groupby

from rubezh.battle.fight import Fight, Fortune
from rubezh.battle.model import Army, Battle
from rubezh.core.names import SIDES
from rubezh.present.event_lines import event_line
from rubezh.present.language import Speaker, later
from rubezh.present.report import Line, Report, Section
from rubezh.present.terms import (
    army_name,
    battle_title,
    counted,
    listed,
    luck_name,
    ruleset_summary,
    term,
    units,
)

_REMARKABLE = 0.28


def battle_report(say: Speaker, fight: Fight) -> Report:
    battle, in_rounds = fight.battle, fight.battle.round_limit > 1 and not fight.table
    rounds = [
        Section(
            say("Round {number}", number=number) if in_rounds else say("The battle"),
            [*_entering(say, fight, number), *(event_line(say, battle, event) for event in events)],
        )
        for number, events in groupby(fight.log, key=lambda event: event.round)
    ]
    fortunes = (f for f in fight.fortunes if f.chance <= _REMARKABLE or f.measure == "margin")
    return Report(
        battle_title(say, battle),
        _verdict(say, fight),
        [*_summary(say, fight), *(_fortune(say, fight, each) for each in fortunes)],
        [Section(say("Armies"), list(setup_lines(say, battle, bool(fight.table)))), *rounds],
        [
            say("Rules: {rules}", rules=ruleset_summary(say, battle.rules)),
            say("Seed: {seed}", seed=fight.seed),
        ],
    )


def _entering(say: Speaker, fight: Fight, number: int) -> Iterator[Line]:
    if number > 1:
        began = fight.rounds[number - 1]
        for side, left in zip(SIDES, (began.red, began.blue), strict=True):
            yield Line("B12", side, army_name(say, fight.battle, side), counted(say, left))


def _verdict(say: Speaker, fight: Fight) -> str:
    standing = [side for side in SIDES if not fight.army(side).destroyed]
    if not standing:
        return say("Result: both armies are destroyed")
    for side in SIDES:
        if fight.army(side).advances:
            return say("Result: {army} advances", army=army_name(say, fight.battle, side))
    holding = [side for side in standing if not fight.battle.army(side).attacks]
    if len(holding) == 1:
        return say("Result: {army} holds the hex", army=army_name(say, fight.battle, holding[0]))
    return say("Result: nobody advances")


def _summary(say: Speaker, fight: Fight) -> Iterator[str]:
    for side in SIDES:
        result, army = fight.army(side), army_name(say, fight.battle, side)
        lost = result.losses.total()
        parts = [f"{units(say, lost)} — {counted(say, result.losses)}"] if lost else []
        if result.aircraft_lost:
            parts.append(say("aircraft — {downed}", downed=counted(say, result.aircraft_lost)))
        if result.destroyed:
            parts.append(say("the army is destroyed"))
        yield say("Losses, {army}: {losses}", army=army, losses="; ".join(parts) or say("none"))
        if result.intel:
            yield say("Intel gained, {army}: {intel}", army=army, intel=result.intel)
    for side in SIDES:
        if not fight.army(side).destroyed:
            left, army = fight.survivors(side), army_name(say, fight.battle, side)
            forces = "; ".join(
                filter(None, (counted(say, left.units), counted(say, left.aircraft)))
            )
            yield say("Left, {army}: {forces}", army=army, forces=forces)


_FORTUNES = {
    ("margin", True): later("{army} does this well {often}"),
    ("losses", True): later("{army} loses this few units {often}"),
    ("losses", False): later("{army} loses this many units {often}"),
    ("intel", True): later("{army} gains this much intel {often}"),
    ("intel", False): later("{army} gains this little intel {often}"),
}


def how_often(say: Speaker, chance: float) -> str:
    if chance < 1e-6:
        return say("less than 1 time in a million")
    if chance <= _REMARKABLE:
        return say("1 time in {times}", times=round(1 / chance))
    tenths = round(chance * 10)
    if tenths == 10:
        return say("nearly every time")
    return say.plural("{count} time in 10", "{count} times in 10", tenths)


def _fortune(say: Speaker, fight: Fight, fortune: Fortune) -> str:
    army, often = army_name(say, fight.battle, fortune.side), how_often(say, fortune.chance)
    text = say(_FORTUNES[fortune.measure, fortune.lucky], army=army, often=often)
    if len(fight.rounds) > 1:
        return say("How lucky, round {number}: {text}", number=fortune.round, text=text)
    return say("How lucky: {text}", text=text)


def setup_lines(say: Speaker, battle: Battle, on_table: bool) -> Iterator[Line]:
    for side in SIDES:
        parts = _army_parts(say, battle.army(side), battle.kind == "passive")
        yield Line("A1", side, army_name(say, battle, side), "; ".join(filter(None, parts)))
    if battle.kind == "active":
        ground = say(
            "size {size}, terrain {terrain}, fortification {fortification}", **vars(battle.hex)
        )
        yield Line("B7", None, say("Hex"), ground)
    if on_table:
        return
    if battle.round_limit > 1:
        yield Line("B12", None, say("Rounds"), say("at most {count}", count=battle.round_limit))
    yield Line("L1", None, say("Luck"), luck_name(say, battle.luck_version))


def _army_parts(say: Speaker, army: Army, passive: bool) -> Iterator[str]:
    yield f"{term(say, army.stance)}, {term(say, 'command')} {army.command}"
    yield counted(say, army.units)
    yield counted(say, army.aircraft)
    if passive:
        yield counted(say, {"intel": army.intel, "cover": army.cover})
    elif army.boost:
        yield say("boosts {arms}", arms=listed(say, army.boost))
    if army.loss_order:
        yield say("loses first {arms}", arms=listed(say, army.loss_order))
