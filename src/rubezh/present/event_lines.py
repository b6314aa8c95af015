"""Each event of a battle as a line of its report."""

from collections.abc import Iterator
from itertools import groupby

from rubezh.battle.model import Battle
from rubezh.core.events import Change, Event
from rubezh.core.names import ARMS
from rubezh.present.language import MINUS, Speaker, later
from rubezh.present.report import Line
from rubezh.present.terms import (
    army_name,
    counted,
    term,
)

_EVENTS = {
    "operations_skipped": later("operations are not carried out in an active battle"),
    "boost": later("special forces raise values to: {values}"),
    "air_defence": later("air defence fires, {targets}"),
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
    "holds": later("holds the objectives on the table"),
    "table_losses": later("units lost on the table"),
    "attrition": later("weaker by {by}"),
    "counter_sabotage": later("counter-sabotage by {arm}, {target}+"),
    "recon": later("reconnaissance in force, {target}+"),
    "intel": later("the scouts report"),
    "bombardment": later("bombardment, {target}+"),
    "cover": later("hits stopped by cover: {covered}"),
    "aimed_fire": later("aimed fire at {aim}"),
    "counter_battery": later("counter-battery fire, {target}+"),
    "passive_damage": later("damage by the loss order: {damage}"),
}
# Said after the event's own words, unless the fact is 0.
_DETAILS = {
    "engineers": later("including {engineers} for the enemy's engineers"),
    "lost_up_to": later("lost on {lost_up_to} or less"),
    "wasted": later("damage wasted: {wasted}"),
    "cleared": later("engineers clear {cleared}"),
    "defeat": later("{defeat} for the defeat"),
    "saved": later("armour saves {saved}"),
    "cancelled": later("successes cancelled by the enemy: {cancelled}"),
    "penalty": later("the enemy lowered each die by {penalty}"),
}


def event_line(say: Speaker, battle: Battle, event: Event) -> Line:
    if event.side is None:
        return Line(event.rule, None, say("Draw"), say("the strengths are equal"))
    facts = dict(event.facts)
    for key, value in event.facts.items():
        if key in ("arm", "aim"):
            facts[key] = term(say, value)
        elif key == "parts":
            facts[key] = _sum(value)
        elif key == "targets":
            facts[key] = ", ".join(f"{term(say, kind)} {target}+" for kind, target in value.items())
        elif isinstance(value, dict):
            facts[key] = counted(say, value)
        else:
            facts[key] = say.number(abs(value) if key == "margin" else value)
    details = (message for fact, message in _DETAILS.items() if event.facts.get(fact))
    lone_part = event.kind == "strength" and len(event.facts["parts"]) == 1
    message = later("strength {strength}") if lone_part else _EVENTS[event.kind]
    text = ", ".join(say(each, **facts) for each in (message, *details))

    outcome = [] if event.kind == "boost" else list(_changes(say, battle, event))
    if event.roll and "successes" in facts:
        won = event.facts["successes"]
        outcome.insert(0, say.plural("{count} success", "{count} successes", won))
    elif event.kind == "air_defence" and not outcome:
        outcome = [say("nothing is downed")]
    elif event.kind == "table_losses" and not outcome:
        outcome = [say("none")]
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
