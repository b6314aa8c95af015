"""Builds a table game in a given position, and plays it with scripted dice.

Red's platoons are r1, r2, … and their teams r1.1, r1.2, …. Every base faces up the table, so two
infantry teams in a file are 1.25″ closer than their centres, and two vehicles 2.5″.
"""

from dataclasses import replace

import pytest
import shapely

from rubezh.bots.players import bot
from rubezh.bots.selfplay import play
from rubezh.core.keyed import KeyedDice
from rubezh.core.ruleset import STANDARD
from rubezh.files.companies import company_from
from rubezh.files.missions import mission_from
from rubezh.files.setups import match
from rubezh.table.footprints import Footprints
from rubezh.table.play.actions import Action, Choice, IllegalActionError, Spot
from rubezh.table.play.game import TABLE, _advance, start
from rubezh.table.play.muster import muster
from rubezh.table.play.positions import objectives_of
from rubezh.table.play.referee import Referee
from rubezh.table.play.state import State, Task

HAIR = 0.001  # just past a boundary


def box(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def terrain(kind, *bounds):
    return {"kind": kind, "outline": box(*bounds)}


def at(x, y, type="rifles", **keys):
    return {"type": type, "place": "table", "at": (x, y), **keys}


def aboard(carrier, type="rifles", **keys):
    return {"type": type, "place": "table", "in_": carrier, **keys}


def off(place, type="rifles", **keys):
    return {"type": type, "place": place, **keys}


def platoon(*teams, **keys):
    """List its transports last, as that is how they are numbered."""
    return {"teams": list(teams), **keys}


def company(*platoons, **keys):
    return {"name": "Company", "platoons": list(platoons), **keys}


def rules_with(changes):
    """The standard rules, with numbers such as `fire.escort` changed."""

    def changed(section, path, value):
        key, _, rest = path.partition(".")
        return replace(
            section, **{key: changed(getattr(section, key), rest, value) if rest else value}
        )

    rules = STANDARD
    for path, value in (changes or {}).items():
        rules = changed(rules, f"table.{path}", value)
    return rules


def field(red=None, blue=None, **keys):
    """A bare mission, whose one objective is out of the way."""
    return {
        "name": "Field",
        "objectives": [{"at": [70, 24]}],
        "red": {"zone": box(0, 0, 72, 12), "edge": [[0, 0], [72, 0]]} | (red or {}),
        "blue": {"zone": box(0, 36, 72, 48), "edge": [[0, 48], [72, 48]]} | (blue or {}),
        **keys,
    }


class ScriptedDice:
    def __init__(self, faces=()):
        self.faces = list(faces)

    def roll(self, name, dice, sides):
        assert dice <= len(self.faces), f"{name} rolls {dice} dice, and {self.faces} are left"
        rolled, self.faces = self.faces[:dice], self.faces[dice:]
        return rolled


def action(do, subject="", target="", to=None, choose=None, **keys):
    """`to` gives each team a point, a point and a facing, or a carrier."""
    spots = [
        Spot(name, in_=spot) if isinstance(spot, str) else Spot(name, spot[:2], *spot[2:])
        for name, spot in (to or {}).items()
    ]
    pairs = choose.items() if isinstance(choose, dict) else choose or ()
    return Action(do, subject, target, tuple(spots), tuple(Choice(*each) for each in pairs), **keys)


class Play:
    """`events` are those of the last action, which must roll exactly the dice that it is given."""

    def __init__(self, state, events=()):
        self.state, self.events = state, list(events)

    def __getitem__(self, name):
        board = self.state.board
        return (board.teams | board.platoons | board.objectives)[name]

    @property
    def task(self):
        return self.state.agenda[0].side, self.state.agenda[0].step

    @property
    def result(self):
        return self.state.result and (self.state.result.winner, self.state.result.rule)

    def do(self, *words, dice=(), side=None, **keys):
        script = ScriptedDice(dice)
        side = side or TABLE.to_act(self.state)
        self.state, self.events = TABLE.step(self.state, side, action(*words, **keys), script)
        assert not script.faces, "dice were left over"
        return self

    def faults(self, *words, side=None, **keys):
        """Why the action is refused, which must be before any die is rolled."""
        side = side or TABLE.to_act(self.state)
        with pytest.raises(IllegalActionError) as refusal:
            TABLE.step(self.state, side, action(*words, **keys), ScriptedDice())
        return refusal.value.violations

    def refusal(self, *words, **keys):
        """Each fault's rule, cause, pieces, and amount if it has one."""
        return [
            (fault.rule, fault.cause, *fault.ids)
            + (() if fault.distance is None else (round(fault.distance, 4),))
            for fault in self.faults(*words, **keys)
        ]

    def until(self, side, step):
        while self.task != (side, step):
            self.do("pass")
        return self

    def offers(self, do):
        offers = (
            TABLE.view(self.state, TABLE.to_act(self.state)).offers if self.state.agenda else ()
        )
        return [offer for offer in offers if offer.do == do]

    def logged(self, kind):
        return [event.facts for event in self.events if event.kind == kind]

    def places(self, platoon):
        return [team.place for team in self.state.board.members[platoon]]


def _match(red, blue, mission, rules, companion):
    rules = rules_with(rules)
    rosters = {"red": company_from(red), "blue": company_from(blue)}
    return match(mission_from(mission or field(), rules), rosters, rules, companion=companion)


def deploying(red, blue=None, mission=None, rules=None, companion=False):
    """A game from its very start."""
    blue = blue or company(platoon("rifles"))
    return Play(*start(*_match(red, blue, mission, rules, companion), ScriptedDice()))


def _split(listed, keys, found):
    """Takes the keys that say where things stand out of a company's list."""
    found.append({key: listed[key] for key in keys if key in listed})
    return {key: value for key, value in listed.items() if key not in keys}


def _listed(given, teams, platoons):
    given = given if isinstance(given, dict) else company(*given)

    def team(each):
        return _split(each, ("place", "at", "in_", "status", "moved"), teams)

    listed = given | {
        "platoons": [
            _split(each, ("pinned", "assigned_to"), platoons)
            | {"teams": [team(one) for one in each["teams"]]}
            for each in given["platoons"]
        ]
    }
    for key in ("commander", "warriors", "independents"):
        if key in given:
            lone = [team(each) for each in ([given[key]] if key == "commander" else given[key])]
            platoons += [{}] * len(lone)
            listed[key] = lone[0] if key == "commander" else lone
    return listed


def _staged(red, blue, agenda, turn, mission=None, rules=None, companion=False, dice=()):
    teams, platoons = [], []
    blue = blue or [platoon(at(5, 46))]
    red, blue = (_listed(each, teams, platoons) for each in (red, blue))
    board = muster(*_match(red, blue, mission, rules, companion))
    board = board.with_teams(
        replace(team, **where) for team, where in zip(board.teams.values(), teams, strict=True)
    )
    referee = Referee(State(replace(board, turn=turn), agenda), script := ScriptedDice(dice))
    for number, (name, changes) in enumerate(zip(board.platoons, platoons, strict=True), 1):
        seen = board.place_of(name) in ("table", "destroyed")
        referee.change(name, order=number * seen, **changes)
    _advance(referee)
    assert not script.faces, "dice were left over"
    return Play(referee.state, referee.events)


def starting(red, blue=None, turn=1, **keys):
    """Red's turn has just started, and has gone on as far as its first decision."""
    return _staged(red, blue, (Task("turn", "red"),), turn - 1, **keys)


def moving(red, blue=None, **keys):
    """Red is to move. The game goes on to the end of its fire."""
    steps = tuple(Task(step, "red") for step in ("move", "end_step", "fire"))
    return _staged(red, blue, steps, 1, **keys)


def firing(red, blue, morale=False, **keys):
    """Red is to fire. The game goes no further, except to any platoon morale tests."""
    steps = (Task("fire", "red"), *[Task("end_step", "red")] * morale)
    return _staged(red, blue, steps, 1, **keys)


def bot_game(setup, seed, red="random", blue="random"):
    """Every outcome of a whole game, each checked."""
    dice = KeyedDice(seed)
    bots = {"red": bot(red, f"{seed}/red"), "blue": bot(blue, f"{seed}/blue")}
    teams, before, outcomes = set(muster(*setup).teams), None, []
    for outcome in play(TABLE, start(*setup, dice), bots, dice):
        assert_all_accounted_for(outcome.state, teams)
        if before:
            assert_only_the_table_acts(before, outcome)
        before = outcome.state
        outcomes.append(outcome)
        assert len(outcomes) < 10_000, "the game does not end"
    return outcomes


def assert_all_accounted_for(state, teams_at_start):
    board = state.board
    on_screen, seats = not board.setup.companion, board.rules.transports
    assert set(board.teams) == set(teams_at_start)
    for team in board.teams.values():
        assert board.platoons[team.platoon].side == team.side
        places = (team.at is not None) + (team.in_ is not None)
        assert places == (team.place == "table" and on_screen), team
        assert team.place == "table" or team.status is None, team
        assert team.place != "waiting" or not board.turn, team
        if team.in_:
            carrier = board.teams[team.in_]
            assert carrier.at, team
            assert (carrier.kind, carrier.side) == ("transport", team.side), team
            assert not team.is_vehicle, team
        if riders := board.riders(team.id):
            taken = sum(seats.gun if each.kind == "gun" else seats.infantry for each in riders)
            assert taken <= (seats.seats if team.seats is None else team.seats), team
    assert board.members == replace(board).members, "a cache is out of date"
    for name, members in board.members.items():
        (leader,) = [team for team in members if team.leader]
        assert board.place_of(name) == leader.place
        if any(team.place == "table" for team in members):
            assert leader.place == "table", members
            assert board.platoons[name].order, "it is on the table, but hidden from the enemy"
    bases = Footprints([team for team in board.teams.values() if team.at], board.rules).shrunk
    mission = board.setup.mission
    assert shapely.covers(shapely.box(0, 0, *mission.table), bases).all()
    assert shapely.intersects(bases[:, None], bases).sum() == len(bases), "bases overlap"
    for piece in mission.terrain:
        if piece.kind == "impassable":
            assert not shapely.intersects(shapely.Polygon(piece.outline), bases).any()


def assert_only_the_table_acts(before, outcome):
    """A team off the table never fires, is hit, or takes an objective."""
    was, now = before.board, outcome.state.board
    for event in outcome.events:
        if event.kind == "fired":
            assert any(team.at for team in was.members[event.facts["platoon"]]), event
            assert was.teams[event.facts["aim"]].at, event
        elif event.kind == "casualties":
            hit = event.facts["destroyed"] + event.facts["bailed"]
            assert all(was.teams[name].at for name in hit), event
        elif event.kind == "taken" and not was.setup.companion:
            own = [team for team in now.teams.values() if team.at and team.side == event.side]
            (taken,) = [each for each in objectives_of(now) if each.id == event.facts["objective"]]
            pieces = [taken, *own]
            objective, *bases = Footprints(pieces, now.rules).shrunk
            reach = now.rules.objective_reach + 4 * now.rules.measures.tolerance
            assert any(objective.distance(base) <= reach for base in bases), event
    for team in was.teams.values():
        if team.place in ("reserve", "ambush", "rear") and not was.setup.companion:
            assert now.teams[team.id].place != "destroyed", team
