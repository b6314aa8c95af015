"""What the enemy's whole turn did to a side, for when its own comes back."""

from collections.abc import Sequence

from rubezh.core.events import Event
from rubezh.present.play_lines import line, teams_now
from rubezh.present.play_words import PlayWords
from rubezh.present.report import Line
from rubezh.present.terms import term

_STARTS = ("turn", "reckoning")


def recap(words: PlayWords, log: Sequence[tuple[int, Event]], frame: int) -> list[Line]:
    """Empty except in the frame in which the side's turn starts."""
    say, side = words.say, words.view.side
    events = _enemys_turn(words, log, frame)
    if not events:
        return []
    own, who = [event for event in events if event.side == side], term(say, side)
    destroyed = [name for name in _harmed(own, "destroyed") if _is_destroyed(words, name)]
    bailed = [name for name in _harmed(own, "bailed") if name not in destroyed]
    lines = [
        Line("F4", side, who, teams_now(say, state, teams))
        for state, teams in (("destroyed", destroyed), ("bailed", bailed))
        if teams
    ]
    lines += [line(words, event)._replace(roll=None) for event in own if _is_a_blow(event)]
    lines = lines or [Line("", side, who, say("no losses"))]
    return lines + [line(words, event) for event in events if event.kind == "taken"]


def _enemys_turn(words: PlayWords, log: Sequence[tuple[int, Event]], frame: int) -> list[Event]:
    starts = [n for n, (_, event) in enumerate(log) if event.kind in _STARTS]
    if not starts:
        return []
    at, start = log[starts[-1]]
    moves_first = start.side == words.board.setup.mission.moves_first
    if (at, start.side) != (frame, words.view.side) or (start.round == 1 and moves_first):
        return []
    # The log holds only so many frames, so a very long turn has lost its start.
    return [event for _, event in log[starts[-2] if len(starts) > 1 else 0 : starts[-1]]]


def _harmed(events: Sequence[Event], state: str) -> list[str]:
    names = []
    for event in events:
        if event.kind == "casualties":
            names += event.facts[state]
        elif event.kind == "passengers" and state == "destroyed":
            names += event.facts["lost"]
        elif event.facts.get("mark") == state:
            names.append(event.facts["team"])
    return list(dict.fromkeys(names))


def _is_destroyed(words: PlayWords, team: str) -> bool:
    """A mark may have been taken back."""
    return words.board.teams[team].place == "destroyed"


def _is_a_blow(event: Event) -> bool:
    broke = event.kind == "platoon_morale" and not event.facts["passed"]
    return broke or event.kind in ("pinned", "wiped_out") or event.facts.get("mark") == "pinned"
