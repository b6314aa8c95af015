"""Why the computer would give an order, in a line that follows the order's own text."""

from rubezh.bots.advice import Reason
from rubezh.present.language import Speaker, later
from rubezh.present.war_words import WarWords

REASONS = {
    "attacks": later("{chance} to take {hex}"),
    "attacks_together": later("{chance} to take {hex} together with {partners}"),
    "concentrates": later("joins forces with {partners}; units together: {units}"),
    "takes": later("goes for {hex}; points at stake: {points}"),
    "overruns": later("can overrun the token in {hex}"),
    "closes_in": later("closes in on {hex}, to attack it next turn"),
    "withdraws": later("pulls back: {threat}"),
    "scouts": later("scouts towards {hex}, which is out of sight"),
    "covers": later("goes to cover {hex}"),
    "advances": later("advances on {hex}"),
    "takes_ground": later("finds a better position"),
    "bombards": later("expects {hits} hits on {hex}, which is worth the reply"),
    "reconnoitres": later("finds out what the army in {hex} is made of"),
    "digs_in": later("digs in: {threat}"),
    "guards": later("guards {hex}: {threat}"),
    "holds": later("holds the line: {threat}"),
}


def reason_text(words: WarWords, reason: Reason) -> str:
    say, facts = words.say, dict(reason.facts)
    for key, value in reason.facts.items():
        if key in ("hex", "errand"):
            facts[key] = words.hex(value)
        elif key == "partners":
            facts[key] = ", ".join(say.text(words.picture.forces[army].name) for army in value)
        elif key == "chance":
            facts[key] = say.percent(value, sure=False)
        elif key == "hits":
            facts[key] = say.number(value, 1)
        elif key == "threat":
            facts[key] = _threat(say, value)
    text = say(REASONS[reason.kind], **facts)
    if "errand" in facts:
        return say(
            "{reason}; the patrol left behind is for {hex}", reason=text, hex=facts["errand"]
        )
    return text


def _threat(say: Speaker, units: int) -> str:
    if not units:
        return say("no enemy in sight can reach it")
    return say.plural(
        "about {count} enemy unit can reach it next turn",
        "about {count} enemy units can reach it next turn",
        units,
    )
