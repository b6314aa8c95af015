"""Every seat tries every action in any order, and the war must stay whole and be able to end."""

import time
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from seat_support import act as act_at_table
from test_campaigns import act, army, strip_of_land
from test_table_battles import decide

import rubezh
from rubezh.core.names import ARMS
from rubezh.core.refusals import BadInputError
from rubezh.table.play.actions import IllegalActionError

SIDES = ("red", "blue", "gold")
TURNS = 4


def crowded_corner():
    posts = {"red": ("0101", "0103"), "blue": ("0201", "0203"), "gold": ("0301", "0303")}
    sides = [
        {"id": side, "armies": [army(side + at, at, infantry=14, armour=3) for at in labels]}
        for side, labels in posts.items()
    ]
    return strip_of_land(sides=sides, turns=TURNS)


class Walk:
    def __init__(self, wars, seed, monkeypatch):
        self.wars, self.games, self.chance, self.now = wars, rubezh.Games(), Random(seed), 2e9
        monkeypatch.setattr(time, "time", lambda: self.now)
        options = {"scenario": crowded_corner(), "tables": True, "umpired": seed % 2 == 1}
        self.umpire = wars.create(options)["links"]["umpire"]

    def state(self):
        return self.wars.seats.state(self.umpire, "campaign")[1]

    def step(self):
        pick = self.chance.choice
        link = pick(list(self.wars.view(self.umpire)["links"].values()))
        waiting = [self.choose, self.choose, self.type_result, self.end_game]
        usual = waiting if self.state().is_waiting else [self.order]
        rare = [self.run_turn, self.change, self.reseat, self.pass_deadline, self.order]
        with suppress(BadInputError, IllegalActionError):
            pick(usual if self.chance.random() < 0.75 else rare)(link)

    def order(self, link):
        _, view = self.wars.seats.view(link, "campaign")
        picture, orders = view.picture, []
        for force in picture.forces.values():
            near = picture.atlas.grid.neighbours[force.hex]
            targets = [at for at in near if picture.occupied.get(at, force.side) != force.side]
            if targets and self.chance.random() < 0.6:
                orders.append({"army": force.id, "do": "attack", "to": self.chance.choice(targets)})
        act(self.wars, link, "orders", orders=orders)

    def battle(self):
        return self.chance.choice([each for each in self.state().battles if each.is_waiting]).name

    def shown(self, link):
        name = self.battle()
        return next((each for each in self.wars.view(link)["battles"] if each["name"] == name), {})

    def choose(self, link):
        way = self.chance.choice(["table"] * 4 + ["screen", "companion"] * 2 + ["dice"])
        decide(self.wars, link, way, self.battle())

    def type_result(self, link):
        if battle := self.shown(link):
            tally = {
                side: {arm: self.chance.randint(0, n) for arm, n in battle[side]["teams"].items()}
                for side in ("red", "blue")
            }
            tally["holder"] = self.chance.choice(["red", "blue", "nobody"])
            decide(self.wars, link, "result", battle["name"], **(battle["claim"] or tally))

    def end_game(self, link):
        if (game := self.shown(link).get("game")) and game["links"]:
            act_at_table(self.games, self.chance.choice(list(game["links"].values())), "concede")

    def run_turn(self, link):
        do = self.chance.choice(["close", "reopen", "battles", "battles", "preview", "publish"])
        act(self.wars, self.chance.choice([link, self.umpire]), do, reason="club night")

    def change(self, _):
        name = self.chance.choice(sorted(self.state().sheet.start.forces))
        edits = [{"do": "change", "army": name, "infantry": self.chance.randint(8, 16)}]
        act(self.wars, self.umpire, self.chance.choice(["edit", "amend"]), edits=edits, reason="x")

    def reseat(self, _):
        side, player = self.chance.choice(SIDES[1:]), self.chance.choice(["human", "random"])
        self.wars.reseat(self.umpire, {"side": side, "player": player})

    def pass_deadline(self, _):
        due = time.strftime("%Y-%m-%dT%H:%MZ", time.gmtime(self.now + 3600))
        act(self.wars, self.umpire, "schedule", deadline=due)
        self.now += 7200
        self.wars.meet_deadlines()

    def finish(self):
        for _ in range(4 * TURNS):
            if self.state().sheet.start.result:
                return
            while self.state().is_waiting:
                decide(self.wars, self.umpire, "dice", self.battle())
            if not self.state().sheet.start.result:
                act(self.wars, self.umpire, "publish")


def units(world):
    return sum((Counter(force.army.units) for force in world.forces.values()), Counter())


def check_books(record):
    lost = Counter()
    for note in record.notes:
        if note.kind == "losses":
            lost.update({arm: n for arm, n in note.facts["lost"].items() if arm in ARMS})
    assert units(record.sheet.start) == units(record.end) + lost
    on_tables = Counter()
    for result in filter(None, (battle.inputs.table for battle in record.battles)):
        on_tables += Counter(result.red) + Counter(result.blue)
    assert on_tables <= lost


def check_seats(walk):
    for side, link in walk.wars.view(walk.umpire)["links"].items():
        for battle in walk.wars.view(link)["battles"] if side != "umpire" else ():
            assert side in battle["red"]["sides"] + battle["blue"]["sides"]
            assert battle["awaited"] or battle["way"] != "open"


@pytest.mark.parametrize("seed", [2, 9])
def test_c15_war_stays_whole_and_can_end_whatever_its_seats_do(wars, seed, monkeypatch, caplog):
    walk = Walk(wars, seed, monkeypatch)
    for _ in range(120):
        walk.step()
        state = walk.state()
        for record in filter(None, (state.last, state.preview)):
            check_books(record)
        assert state.is_frozen or not state.battles
        check_seats(walk)
        if state.sheet.start.result:
            break
    walk.finish()
    assert walk.state().sheet.start.result
    report = wars.report(walk.umpire)
    assert rubezh.verify(report, report["dice"]["hash"]).passed
    assert not caplog.records, "a deadline was missed"
    copy = wars.entry(wars.take_in(wars.export(wars.view(walk.umpire)["game"])))["links"]
    assert wars.report(copy["umpire"]) == report
