"""A table game's events, as lines of its log."""

from collections.abc import Sequence

from rubezh.bots.advice import Reason
from rubezh.core.events import Event
from rubezh.present.language import Speaker, later
from rubezh.present.play_words import PlayWords
from rubezh.present.report import Line
from rubezh.present.table_reasons import reason_text
from rubezh.present.terms import term

_TEXTS = {
    "objective_placed": later("places {objective}"),
    "joined": later("{team} joins {platoon}"),
    "formed": later("the second-in-command leads {platoon}"),
    "attached": later("{team} is attached to {platoon}"),
    "disbanded": later("{platoon} is disbanded"),
    "assigned": later("{platoon} will carry {load}"),
    "held_back": later("platoons in reserve: {reserve}; in ambush: {ambush}"),
    "deploy": later("{platoon} deploys"),
    "no_room": later("{platoon} finds no room, and waits in reserve"),
    "quality": later("quality of {platoon}"),
    "turn": later("turn {turn} starts"),
    "reckoning": later("the last count of the objectives"),
    "company_morale": later("company morale, {target}+"),
    "leaderless": later("must test company morale, and has no commander"),
    "taken": later("takes {objective}"),
    "contested": later("cannot take {objective}, as the enemy is near it too"),
    "unable": later("cannot take {objective}, as none of its teams there is able"),
    "ambush": later("{platoon} springs its ambush"),
    "reserves": later("reserves, {target}+"),
    "arrive": later("{platoon} arrives from reserve"),
    "rally": later("{subject} tries to rally, {target}+"),
    "remount": later("{subject} tries to remount, {target}+"),
    "unbog": later("{subject} tries to get free, {target}+"),
    "moved": later("{platoon} moves"),
    "bogging": later("{platoon} crosses rough ground"),
    "rear": later("transports go to the rear: {teams}"),
    "forward": later("{platoon} brings transports forward"),
    "fired": later("{platoon} fires at {enemy}, {target}+"),
    "saves": later("{platoon}: {save}"),
    "casualties": later("losses"),
    "passengers": later("passengers of {team}, {target}+"),
    "pinned": later("{platoon} is pinned"),
    "wiped_out": later("{platoon} is destroyed"),
    "platoon_morale": later("morale of {subject}, {target}+"),
    "marked": later("{team}: {mark}"),
    "over": later("the game is over"),
    "confirmed": later("the result is confirmed"),
}
_NAMED = ("objective", "team", "platoon", "load", "subject", "enemy", "mark")
_FAILS = later("fails")
_FAILURES = {
    "company_morale": later("fails, and the company flees"),
    "platoon_morale": later("fails, and the platoon is destroyed"),
}


def line(words: PlayWords, event: Event) -> Line:
    say, facts = words.say, event.facts
    if event.kind == "reason":
        return Line(
            "",
            event.side,
            say("The computer thinks"),
            reason_text(say, words.board, Reason(**facts)),
        )
    values = {key: words.name(value) if key in _NAMED else value for key, value in facts.items()}
    values |= {"turn": event.round, "teams": ", ".join(facts.get("teams", ()))}
    if event.kind == "saves":
        values["save"] = words.save(facts["target"])
    if facts.get("mark") in ("pinned", "rallied"):
        values["team"] = values["platoon"]
    who = term(say, event.side) if event.side else say("Both")
    text = say("wins") if event.kind == "over" and event.side else say(_TEXTS[event.kind], **values)
    if event.kind == "wiped_out" and words.board.platoons[facts["platoon"]].role != "platoon":
        text = say("{team} is destroyed", team=values["platoon"])
    return Line(event.rule, event.side, who, text, event.roll, _outcome(words, event))


def teams_now(say: Speaker, state: str, teams: Sequence[str]) -> str:
    """Teams that have become destroyed, bailed or bogged. Empty if there are none."""
    count, named = len(teams), {"teams": ", ".join(teams)}
    if not teams:
        return ""
    if state == "bailed":
        return say.plural(
            "{count} tank bailed out: {teams}", "{count} tanks bailed out: {teams}", count, **named
        )
    if state == "bogged":
        return say.plural(
            "{count} vehicle bogged: {teams}", "{count} vehicles bogged: {teams}", count, **named
        )
    return say.plural(
        "{count} team destroyed: {teams}", "{count} teams destroyed: {teams}", count, **named
    )


def _outcome(words: PlayWords, event: Event) -> str:
    say, facts = words.say, event.facts

    def listed(state: str, key: str) -> str:
        return teams_now(say, state, facts[key])

    if "passed" in facts:
        return say("passes") if facts["passed"] else say(_FAILURES.get(event.kind, _FAILS))
    match event.kind:
        case "quality":
            return f"{term(say, facts['skill'])}, {term(say, facts['motivation'])}"
        case "reserves" if not facts["count"]:
            return say("no reserves arrive")
        case "reserves":
            return say.plural("{count} platoon arrives", "{count} platoons arrive", facts["count"])
        case "fired":
            return say.plural("{count} hit", "{count} hits", facts["hits"])
        case "saves" if not facts["failed"]:
            return say("all saved")
        case "saves":
            return say("not saved: {count}", count=facts["failed"])
        case "bogging":
            return listed("bogged", "teams") or say("gets through")
        case "passengers":
            return listed("destroyed", "lost") or say("all survive")
        case "casualties":
            return "; ".join(filter(None, (listed(key, key) for key in ("destroyed", "bailed"))))
    return ""
