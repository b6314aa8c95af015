"""Why the computer would do a thing on the table, in a line."""

from collections.abc import Iterator, Mapping
from typing import Any

from rubezh.bots.advice import Reason
from rubezh.present.language import Speaker, later
from rubezh.present.play_words import PlayWords
from rubezh.table.play.state import Board
from rubezh.table.play.view import View

Facts = Mapping[str, Any]
_WHOLE_LINES = {
    "wait": later("There is nothing to decide now"),
    "stand": later("No other platoon gains anything by moving"),
    "no_room": later("No room can be found, so it is left to the referee"),
    "roll": later("The dice decide this"),
    "unseen_table": later("This depends on the miniatures, which only the players can see"),
    "support": later("Spread the support teams among the platoons, which shield them"),
    "attach": later("Keep the platoons whole, so that each fires together"),
    "assign": later("Transports carry a platoon if there is ground to take, or else wait behind"),
    "lie_low": later("still hidden, until there is a good shot or an objective to save"),
}
_OPENINGS = {
    "move": "",
    "ride": later("by transport"),
    "dismount": later("out of the transports"),
    "deploy": later("on to the table"),
    "arrive": later("in from reserve"),
    "ambush": later("out of ambush"),
}
_DEEDS = {
    "take": later("to take {objective}"),
    "contest": later("to keep the enemy from taking {objective}"),
    "guard": later("to guard {objective}"),
}


def reason_text(say: Speaker, board: Board, reason: Reason) -> str:
    # Names are the same for both sides.
    words = PlayWords(say, View("red", board, None, (), {}, False, None))
    text = _text(words, reason.kind, reason.facts)
    return f"{words.name(reason.subject)}: {text}" if reason.subject else text


def _text(words: PlayWords, kind: str, facts: Facts) -> str:
    say = words.say
    if kind in _WHOLE_LINES:
        return say(_WHOLE_LINES[kind])
    if kind == "fire":
        return _shot(words, facts)
    if kind == "hold_back":
        return _held_back(words, facts)
    if kind == "objective":
        objective = words.name(facts["objective"])
        if facts["defends"]:
            return say("{objective}: where we can best defend it", objective=objective)
        return say("{objective}: where we can best reach it", objective=objective)
    opening = [say(_OPENINGS[kind])] if _OPENINGS[kind] else []
    return ", ".join([*opening, *_gains(words, facts)])


def _gains(words: PlayWords, facts: Facts) -> Iterator[str]:
    say = words.say
    if facts.get("mounted"):
        yield say("by transport")
    if facts.get("unseen"):
        yield say("out of the enemy's sight")
    elif facts.get("cover"):
        yield say("in cover")
    elif facts.get("safer"):
        yield say("away from the worst fire")
    if target := facts.get("target"):
        if facts["point_blank"]:
            yield say("to fire point-blank at {target}", target=words.name(target))
        else:
            yield say("to fire at {target}", target=words.name(target))
    objective = words.name(facts.get("objective", ""))
    if "deed" in facts:
        yield say(_DEEDS[facts["deed"]], objective=objective)
    elif moves := facts.get("moves"):
        yield say.plural(
            "ending {count} move from {objective}",
            "ending {count} moves from {objective}",
            moves,
            objective=objective,
        )
    elif objective:
        yield say("ending close to {objective}", objective=objective)


def _shot(words: PlayWords, facts: Facts) -> str:
    say = words.say
    line = say(
        "fire at {target}, with {chance} to destroy a team ({mean} on average)",
        target=words.name(facts["target"]),
        chance=say.percent(facts["destroy"]),
        mean=say.number(facts["mean"], 1),
    )
    if facts.get("bail"):  # a stored game's earlier reasons have none
        chance = say.percent(facts["bail"], sure=False)
        line = say("{shot}, {chance} to make a crew bail out", shot=line, chance=chance)
    if not facts["pin"]:
        return line
    chance = say.percent(facts["pin"], sure=False)  # F3: every die can miss
    return say("{shot} and {chance} to pin", shot=line, chance=chance)


def _held_back(words: PlayWords, facts: Facts) -> str:
    say = words.say
    reserve, ambush = (", ".join(map(words.name, facts[key])) for key in ("reserve", "ambush"))
    lines = [
        say("In reserve, as the least missed at first: {platoons}", platoons=reserve),
        say("In ambush, for the hardest first volley: {platoons}", platoons=ambush),
    ]
    return ". ".join(line for line, names in zip(lines, (reserve, ambush), strict=True) if names)
