"""A rolled battle in words, before it takes the form of a post, a page or a picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rubezh.battle.fight import Fight, Fortune
from rubezh.battle.model import Army, Battle
from rubezh.core.events import Change, Event, Roll
from rubezh.core.names import ARMS, SIDES, Side
from rubezh.present.language import MINUS, Speaker, later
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


@dataclass(frozen=True)
class Line:
    rule: str
    side: Side | None
    who: str
    text: str
    roll: Roll | None = None
    outcome: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    lines: list[Line]


@dataclass(frozen=True)
class Report:
    """No text here starts with a user's words, so none can start a formula or a list."""

    title: str
    verdict: str
    summary: list[str]
    sections: list[Section]
    footer: list[str]


def battle_report(say: Speaker, fight: Fight) -> Report:
    battle = fight.battle
    rounds = [
        Section(
            say("Round {number}", number=number) if battle.round_limit > 1 else say("The battle"),
            [_line(say, battle, event) for event in events],
        )
        for number, events in groupby(fight.log, key=lambda event: event.round)
    ]
    return Report(
        battle_title(say, battle),
        _verdict(say, fight),
        [*_summary(say, fight), *(_fortune(say, fight, each) for each in fight.fortunes)],
        [Section(say("Armies"), list(_setup(say, battle))), *rounds],
        [
            say("Rules: {rules}", rules=ruleset_summary(say, battle.rules)),
            say("Seed: {seed}", seed=fight.seed),
        ],
    )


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
    if chance <= 0.28:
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


def _setup(say: Speaker, battle: Battle) -> Iterator[Line]:
    for side in SIDES:
        parts = _army_parts(say, battle.army(side), battle.kind == "passive")
        yield Line("A1", side, army_name(say, battle, side), "; ".join(filter(None, parts)))
    if battle.kind == "active":
        ground = say(
            "size {size}, terrain {terrain}, fortification {fortification}", **vars(battle.hex)
        )
        yield Line("B7", None, say("Hex"), ground)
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


_EVENTS = {
    "operations_skipped": later("operations are not carried out in an active battle"),
    "boost": later("special forces raise values to: {values}"),
    "air_defence": later("air defence fires"),
    "air_support": later("aircraft get through: {aircraft}"),
    "artillery": later("artillery fires, {target}+"),
    "armour": later("the lead in armour rolls, {target}+"),
    "encirclement": later("the lead in infantry surrounds the enemy"),
    "ground": later("terrain and fortification"),
    "luck": later("luck"),
    "strength": later("strength {parts} = {strength}"),
    "margin": later("stronger by {margin}"),
    "successes": later("successes: {successes}, needed: {needed}"),
    "damage": later("damage {damage}: {fire} from enemy power"),
    "destroyed": later("the army is destroyed"),
    "advance": later("advances"),
    "break_off": later("breaks off the attack, having lost {lost} of {began}"),
    "attrition": later("weaker by {by}"),
    "counter_sabotage": later("counter-sabotage by {arm}, {target}+"),
    "recon": later("reconnaissance in force, {target}+"),
    "intel": later("the scouts report"),
    "bombardment": later("bombardment, {target}+"),
    "cover": later("hits stopped by cover: {covered}"),
    "aimed_fire": later("aimed fire at {aim}, damage wasted: {wasted}"),
    "counter_battery": later("counter-battery fire, {target}+"),
    "passive_damage": later("damage by the loss order: {damage}"),
}
# Said after the event's own words, unless the fact is 0.
_DETAILS = {
    "cleared": later("engineers clear {cleared}"),
    "defeat": later("{defeat} for the defeat"),
    "saved": later("armour saves {saved}"),
    "cancelled": later("successes cancelled by the enemy: {cancelled}"),
    "penalty": later("the enemy lowered each die by {penalty}"),
}


def _line(say: Speaker, battle: Battle, event: Event) -> Line:
    if event.side is None:
        return Line(event.rule, None, say("Draw"), say("the strengths are equal"))
    facts = dict(event.facts)
    for key, value in event.facts.items():
        if key in ("arm", "aim"):
            facts[key] = term(say, value)
        elif key == "parts":
            facts[key] = _sum(value)
        elif isinstance(value, dict):
            facts[key] = counted(say, value)
        else:
            facts[key] = say.number(abs(value) if key == "margin" else value)
    details = (message for fact, message in _DETAILS.items() if event.facts.get(fact))
    text = ", ".join(say(message, **facts) for message in (_EVENTS[event.kind], *details))

    outcome = [] if event.kind == "boost" else list(_changes(say, battle, event))
    if event.roll and "successes" in facts:
        won = event.facts["successes"]
        outcome.insert(0, say.plural("{count} success", "{count} successes", won))
    elif event.kind == "air_defence" and not outcome:
        outcome = [say("nothing is downed")]
    who = army_name(say, battle, event.side)
    return Line(event.rule, event.side, who, text, event.roll, "; ".join(outcome))


def _sum(parts: list[tuple[str, int]]) -> str:
    terms = " ".join(f"{'+' if amount > 0 else MINUS} {abs(amount)}" for _, amount in parts)
    return terms.removeprefix("+ ")


def _changes(say: Speaker, battle: Battle, event: Event) -> Iterator[str]:
    def worded(change: Change) -> str:
        return f"{term(say, change.what)} {say.signed(change.amount)}"

    # A zero is news only where nothing else says how the line came out.
    shown = (
        c for c in event.changes if c.amount or (c.what not in ARMS and "target" not in event.facts)
    )
    for side, changes in groupby(shown, key=lambda change: change.side):
        text = ", ".join(map(worded, changes))
        yield text if side == event.side else f"{army_name(say, battle, side)}: {text}"
