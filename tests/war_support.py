"""Builds a war in a given position, plays it, and checks that its books balance.

The map is 9 by 9, and its columns are straight lines. These are the hexes round 0505:

          0504
     0404      0604
          0505
     0405      0605
          0506

Unless a test asks for `luck`, its die has one side. So infantry of sizes a > b on a plain differ
in strength by a − b + min(a − b, 4); each loses a sixth of the other, and the loser half the margin
more.
"""

import json
import random
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from rubezh.battle.model import Bombard, Guards, Operations
from rubezh.bots.players import bot
from rubezh.bots.selfplay import play
from rubezh.campaign.dispatch import SeenBattle, dispatch
from rubezh.campaign.game import CAMPAIGN, start
from rubezh.campaign.orders import Order, sift
from rubezh.campaign.scenario import Counts
from rubezh.campaign.state import Action, Schedule
from rubezh.campaign.view import view_of
from rubezh.campaign.world import Setup
from rubezh.core.keyed import KeyedDice
from rubezh.core.names import AIRCRAFT, ARMS
from rubezh.core.refusals import BadInputError
from rubezh.core.ruleset import STANDARD
from rubezh.files.scenarios import scenario_from
from rubezh.games.kinds import KINDS

LAYOUTS = ("flat_odd", "flat_even", "pointy_odd", "pointy_even")
SIDES = ("red", "blue", "green", "gold", "grey", "pink", "teal", "plum")
COUNTED = (*ARMS, *AIRCRAFT)
SEEDS = [str(number) for number in range(16)]


def _armies_of(side):
    return lambda hex, infantry=0, **keys: {"side": side, "hex": hex, "infantry": infantry, **keys}


red, blue, green, gold = map(_armies_of, SIDES[:4])


def move(to, leave=None, **keys):
    leave = {"infantry": leave} if isinstance(leave, int) else leave or {}
    return Order("", "move", to, leave=Counts(**leave), **keys)


def attack(to, **keys):
    return Order("", "attack", to, **keys)


def defend(to="", guns=0, aim=None, recon=0, guards=0, **keys):
    operations = Operations(recon, Guards(infantry=guards), Bombard(guns, aim))
    return Order("", "defend", to, operations=operations, **keys)


def fortify():
    return Order("", "fortify")


def changed(section, path, value):
    key, _, rest = path.partition(".")
    return replace(section, **{key: changed(getattr(section, key), rest, value) if rest else value})


class War:
    """Armies go by their names, which are the keywords in capitals. Turns wait for the umpire."""

    def __init__(self, setup, seed="0", schedule=None):
        self.setup, self.dice = setup, KeyedDice(seed)
        self.state = start(setup, schedule or Schedule(when_all_in=False), self.dice).state

    @property
    def world(self):
        return self.state.sheet.start

    @property
    def forces(self):
        return {force.name.en: force for force in self.world.forces.values()}

    @property
    def hexes(self):
        return {name: force.hex for name, force in self.forces.items()}

    @property
    def battles(self):
        """The active ones: each step, its hex, and the names in each party."""
        return [
            (each.step, each.hex, *("+".join(n.en for n in p.names) for p in each.parties))
            for each in self.state.last.battles
            if each.step != "passive"
        ]

    @property
    def result(self):
        return self.world.result and (self.world.result.cause, self.world.result.winner)

    def __getitem__(self, name):
        return self.forces[name].army

    def at(self, *names):
        return tuple(self.hexes.get(name) for name in names)

    def holding(self, label):
        holding = self.setup.atlas.holding(self.world.holdings, label)
        return holding.owner, holding.fortification

    def noted(self, kind):
        """The armies of which the last turn says this."""
        return sorted(note.army.en for note in self.state.last.notes if note.kind == kind)

    def logged(self, kind):
        """Each event of this kind in the last turn's battles: whose it is, and against whom."""
        found = []
        for battle in self.state.last.battles:
            names = [party.names[0].en for party in battle.parties]
            found += [
                (*(names if event["side"] == "red" else names[::-1]), event)
                for event in battle.log
                if event["kind"] == kind
            ]
        return found

    def orders(self, **orders):
        return tuple(replace(order, army=self.forces[name].id) for name, order in orders.items())

    def do(self, deed, side="umpire", turn=None, **keys):
        turn = self.world.turn - (deed == "amend") if turn is None else turn
        self.state = CAMPAIGN.step(self.state, side, Action(deed, turn, **keys), self.dice).state
        return self

    def refusal(self, *words, **keys):
        with pytest.raises(BadInputError) as refusal:
            self.do(*words, **keys)
        return refusal.value.problems[0].cause

    def faults(self, side="red", **orders):
        _, problems = sift(self.setup.atlas, self.world.forces, side, self.orders(**orders))
        return [problem.cause for problem in problems]

    def edit(self, *edits):
        return self.do("edit", edits=edits, reason="A ruling")

    def turn(self, **orders):
        given = self.orders(**orders)
        self.do("publish", orders=given, sides=tuple(self.setup.atlas.sides))
        assert sum(map(len, self.state.last.sheet.orders.values())) == len(given), "a bad order"
        assert_all_accounted_for(self.setup, self.state.last)
        return self

    def view(self, reader):
        return view_of(self.state, reader)

    def sightings(self, reader):
        return {seen.hex: seen for seen in self.view(reader).picture.sightings}

    def dispatch(self, reader):
        state = self.state
        return dispatch(self.setup, state.last, reader, state.commitment, state.replaced)

    def seen_battles(self, reader):
        return [entry for entry in self.dispatch(reader).entries if isinstance(entry, SeenBattle)]


def war(ground=None, places=None, sides=None, rules=None, luck=False, seed="0", **keys):
    """`ground` has a letter for some hexes. With only red armies, blue gets Z in a corner."""
    armies = {name: keys.pop(name) for name in list(keys) if name[0].isupper()}
    if all(army["side"] == "red" for army in armies.values()):
        armies["Z"] = blue("0909", 5)
    listed = defaultdict(list)
    for name, army in armies.items():
        listed[army["side"]].append({"name": name} | {k: v for k, v in army.items() if k != "side"})
    rows = [
        "".join((ground or {}).get(f"{column:02}{row:02}", ".") for column in range(1, 10))
        for row in range(1, 10)
    ]
    data = {
        "name": "Test",
        "map": {"rows": rows, "places": [{"hex": h} | p for h, p in (places or {}).items()]},
        "sides": [
            {"id": side, "armies": own} | (sides or {}).get(side, {})
            for side, own in listed.items()
        ],
    }
    ruleset = STANDARD
    for path, value in (({} if luck else {"battle.luck.fixed.sides": 1}) | (rules or {})).items():
        ruleset = changed(ruleset, path, value)
    return War(Setup(ruleset, scenario_from(data | keys, ruleset)), seed)


def random_army(chance, name, label):
    """Often of a size that ties with others, or is a token to them."""
    most = chance.choice((0, 0, 1, 3, 8))
    counts = {key: chance.randint(0, most) for key in (*COUNTED, "intel")}
    counts["infantry"] += chance.choice((1, 2, 4, 8))
    return {"name": name, "hex": label, "command": chance.randint(0, 3), **counts}


def dense_scenario(seed, turns=5):
    """Two to eight sides, some in teams, with about two armies to five hexes."""
    chance = random.Random(seed)
    columns, rows = chance.randint(5, 7), chance.randint(5, 6)
    letters = [chance.choices("........fhmt^~x", k=columns) for _ in range(rows)]
    letters[0][:4] = letters[1][:4] = "...."
    cells = [(x, y) for y in range(rows) for x in range(columns) if letters[y][x] not in "~x"]
    land = [f"{x + 1:02}{y + 1:02}" for x, y in cells]
    ids = SIDES[: chance.randint(2, 8)]
    teams = ["north", "south", *chance.choices(("north", "south", "", ""), k=len(ids) - 2)]
    stood = chance.sample(land, max(len(ids), len(land) * 2 // 5))
    sides = []
    for number, (side, team) in enumerate(zip(ids, teams, strict=True)):
        own = [random_army(chance, f"{side} {h}", h) for h in stood[number :: len(ids)]]
        cap = len(own) + chance.randint(0, 2)
        for index in range(chance.randint(0, 2)):
            army = random_army(chance, f"Reserve {index}", chance.choice(land[:4]))
            own.append(army | {"turn": chance.randint(1, 3)})
        sides.append({"id": side, "team": team, "max_armies": cap, "armies": own})
    places = [
        {"hex": label, "points": chance.randint(0, 2), "fortification": chance.randint(0, 3)}
        | {"owner": chance.choice(ids)}
        for label in chance.sample(land, 5)
    ]
    chart = {"rows": list(map("".join, letters)), "layout": chance.choice(LAYOUTS)}
    return {"name": "Dense", "turns": turns, "map": chart | {"places": places}, "sides": sides}


def bot_war(scenario, seed, player="random", rules=STANDARD):
    """Every state of a whole war. Each turn is checked."""
    setup, dice = Setup(rules, scenario_from(scenario, rules)), KeyedDice(seed)
    bots = {side: bot(player, f"{seed}/{side}", "campaign") for side in setup.atlas.sides}
    states = []
    for outcome in play(CAMPAIGN, start(setup, Schedule(), dice), bots, dice):
        if states and outcome.state.last is not states[-1].last:
            assert_all_accounted_for(setup, outcome.state.last)
        states.append(outcome.state)
    assert states[-1].sheet.start.result
    return states


def _tally(world):
    tally = Counter()
    for force in world.forces.values():
        tally.update({(force.side, key): getattr(force.army, key) for key in COUNTED})
    return tally


def assert_all_accounted_for(setup, record):
    """A turn's notes explain every army, unit and aircraft, and the map is a legal one."""
    before, after = record.sheet.start, record.end
    atlas, tally = setup.atlas_for(after), _tally(before)
    was, now = (Counter(force.side for force in w.forces.values()) for w in (before, after))
    armies = was.copy()
    for note in record.notes:
        if note.kind == "arrived":
            _, entry = setup.reinforcements[f"{note.side}/{note.army.en}"]
            assert entry.turn <= before.turn
            assert note.facts["units"] == entry.army.units
            tally.update({(note.side, key): getattr(entry, key) for key in COUNTED})
        tally.subtract({(note.side, key): n for key, n in note.facts.get("lost", {}).items()})
        armies[note.side] += note.kind in ("arrived", "left_behind")
        armies[note.side] -= note.kind in ("merged", "destroyed", "overrun", "trapped")
    assert tally == _tally(after), (tally - _tally(after), _tally(after) - tally)
    assert armies == now
    assert all(now[side] <= max(was[side], atlas.sides[side].max_armies) for side in now)
    forces = after.forces.values()
    assert len({force.hex for force in forces}) == len(forces)
    assert len({(force.side, force.name) for force in forces}) == len(forces)
    for force in forces:
        assert force.name
        assert atlas.going[force.hex].cost
        assert force.army.size
        assert min(getattr(force.army, key) for key in (*COUNTED, "intel")) >= 0
    names = [battle.name for battle in record.battles]
    names += [note.toss.name for note in record.notes if note.toss]
    names = [name for name in names if not name.startswith("lead/")]  # it leads in both steps
    assert len(set(names)) == len(names), "two rolls share their dice"


def assert_can_be_stored(state):
    kind = KINDS["campaign"]
    assert kind.load_state(state.setup, json.loads(json.dumps(kind.dump_state(state)))) == state
