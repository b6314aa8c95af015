"""Who does what next, and how."""

from typing import NamedTuple

from rubezh.core.names import ENEMY
from rubezh.present.language import later
from rubezh.present.play_words import PlayWords
from rubezh.present.terms import term
from rubezh.table.play.morale import strength


class Prompt(NamedTuple):
    """`done` labels the button that passes the step."""

    rule: str
    title: str
    hint: str = ""
    done: str = ""


# fmt: off
_STEPS = {
    "place_objectives": Prompt("S1", later("Place objectives"), later(
        "Drag the objective, or tap a spot in the bright ground, and confirm.")),
    "support": Prompt("D8", later("Share out the support teams"), later(
        "Each joins a platoon, or stays with the second-in-command in a platoon of their own.")),
    "attach": Prompt("D8", later("Make combat attachments"), later(
        "A platoon may give away up to half its teams, or all but its leader and be disbanded.")),
    "assign": Prompt("T3", later("Assign transport platoons"), later(
        "Each carries one platoon on to the table, or waits in the rear until it is called.")),
    "hold_back": Prompt("R1", later("Choose what to hold back"), later(
        "Platoons in reserve arrive by the dice. An ambush stays secret until you spring it.")),
    "deploy": Prompt("D2", later("Deploy the platoons"), later(
        "Choose a platoon, drag it or tap a spot in the bright ground, and confirm.")),
    "lone_teams": Prompt("D2", later("Deploy warriors and independent teams"), later(
        "They need no command. Without its commander, a company fails its morale test."),
        later("Leave the rest off the table")),
    "quality": Prompt("D9", later("Quality of {subject}"), later(
        "Its skill and motivation are unknown until now.")),
    "company_morale": Prompt("K3", later("Company morale"), later(
        "Platoons destroyed: {lost}; on the table or in ambush: {left}. If this fails, the company"
        " flees.")),
    "objectives": Prompt("O2", later("Who is near an objective?"), later(
        "If a team is within {reach} of an objective, tap the objective, and tick every team of"
        " either side that is as near. Leave out passengers.")),
    "ambush": Prompt("R4", later("Spring an ambush?"), later(
        "It must be in your zone, over {clear} from the enemy, and over {clear_in_open} from any"
        " that sees it in the open."), later("Stay hidden")),
    "reserves": Prompt("R3", later("Roll for reserves"), later("Each success brings a platoon.")),
    "arrive": Prompt("R3", "", later(
        "Choose a platoon. It arrives within {from_edge} of your edge, and that is its move."),
        later("There is no room")),
    "rally": Prompt("S3", later("Rally {subject}"), later("It is pinned until it passes.")),
    "remount": Prompt("S3", later("Remount {subject}"), later("It is bailed out until it passes.")),
    "unbog": Prompt("S3", later("Free {subject}"), later("It is bogged until it passes.")),
    "move": Prompt("V1", later("Move"), later(
        "Drag a platoon, or choose it and tap where it should head. To take an objective, start a"
        " turn within {reach} of it with no enemy as near."), later("End movement")),
    "fire": Prompt("F1", later("Fire"), later(
        "Each platoon fires once. Weigh the odds, and choose its target."), later("End turn")),
    "platoon_morale": Prompt("K2", later("Morale of {subject}"), later(
        "Teams destroyed: {lost}; fighting: {left}. If this fails, the platoon is destroyed.")),
}
_BESIDE_A_TABLE = _STEPS | {
    "deploy": Prompt("D2", later("Deploy the company"), later(
        "Put the objectives on your table, then the platoons in command, and then the warriors and"
        " independent teams."), later("All are placed")),
    "move": Prompt("V1", later("Move"), later(
        "Infantry {infantry}, guns {gun}, vehicles {vehicle}, or {rough} in rough ground. Tap a"
        " team below to mark it."), later("End movement")),
    "fire": Prompt("F1", later("Fire"), later(
        "Tap a team below to mark it pinned, bailed out or destroyed."), later("End turn")),
}
_ENDINGS = {
    "W1": later("It holds the objectives that it needs."),
    "W2": later("Time is up."),
    "W3": later("{loser} has conceded."),
    "O5": later("{loser} has fled, and left every objective."),
}
# fmt: on


def prompt(words: PlayWords) -> Prompt:
    say, view, board = words.say, words.view, words.board
    if view.task is None:
        return _ending(words)
    task, rules = view.task, board.rules
    step = (_BESIDE_A_TABLE if board.setup.companion else _STEPS)[task.step]
    # K3. The board may leave an ambush out, but its number is no secret.
    lost = board.count(task.side, "destroyed")
    left = board.count(task.side, "table") + view.held_back[task.side][1]
    if task.step == "platoon_morale":
        lost, left = strength(board, task.subject)
    lengths = {
        "reach": rules.objective_reach,
        "clear": rules.arrivals.ambush_clear,
        "clear_in_open": rules.arrivals.ambush_clear_in_open,
        "from_edge": rules.arrivals.from_edge,
        **{key: getattr(rules.movement, key) for key in ("infantry", "gun", "vehicle", "rough")},
    }
    values = {key: words.ruler.length(inches) for key, inches in lengths.items()} | {
        "subject": words.name(task.subject),
        "lost": lost,
        "left": left,
    }
    if task.step == "arrive":
        title = say.plural("Bring on {count} platoon", "Bring on {count} platoons", task.count)
    else:
        title = say(step.title, **values)
    if task.side != view.side:
        return Prompt(step.rule, title, say("Waiting for {side}.", side=term(say, task.side)))
    return Prompt(step.rule, title, say(step.hint, **values), step.done and say(step.done))


def _ending(words: PlayWords) -> Prompt:
    say, result = words.say, words.view.result
    assert result
    if result.winner is None:
        return Prompt(result.rule, say("A draw"), say(_ENDINGS[result.rule]))
    title = say("{side} wins", side=term(say, result.winner))
    return Prompt(
        result.rule, title, say(_ENDINGS[result.rule], loser=term(say, ENEMY[result.winner]))
    )
