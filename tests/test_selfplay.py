"""Series of games: their intervals and processes, and users' own bots."""

import json
import multiprocessing
import re
import signal
from concurrent.futures import ProcessPoolExecutor

import pytest

import rubezh
from rubezh.bots.series import wilson_interval
from rubezh.cli import progress

ECHO = "class Echo:\n    def act(self, view, aide):\n        return aide.ask('greedy')\n"


def acting(*lines):
    body = "".join(f"        {line}\n" for line in lines)
    return f"class Mine:\n    def act(self, view, aide):\n{body}"


@pytest.mark.parametrize(
    ("count", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_intervals_are_wilsons(count, games, interval):
    assert wilson_interval(count, games) == pytest.approx(interval, abs=1e-4)


def test_json_has_an_interval_for_each_count(command):
    series = json.loads(command("selfplay", "first-war", "--games", 3, "--format", "json")[1])
    assert series["intervals"] == {
        "draws": list(wilson_interval(series["draws"], 3)),
        **{
            key: {name: list(wilson_interval(count, 3)) for name, count in series[key].items()}
            for key in ("wins", "seats")
        },
    }


def test_a_long_run_logs_its_progress(command, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    assert command("selfplay", "first-war", "--games", 2)[2] == "Playing: 1/2\nPlaying: 2/2\n"


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_a_bot_from_a_file_plays_the_same_games_in_any_process(folder, method):
    (folder / "My.py").write_text(ECHO.replace("greedy", "random"))
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        mine = rubezh.selfplay("first-war", "My.py:Echo,random", 6, "one", executor=pool)
    assert mine.winners == rubezh.selfplay("first-war", "random,random", 6, "one").winners
    assert list(mine.to_dict()["wins"]) == ["My.py:Echo", "random"]


def test_a_module_can_be_named_and_what_it_prints_stays_out_of_the_answer(command, folder):
    (folder / "chatty_bot.py").write_text(acting("print('thinking')", "return []"))
    words = "first-war", "--bots", "chatty_bot:Mine", "--games", 1, "--format", "json"
    status, printed, errors = command("selfplay", *words)
    assert (status, json.loads(printed)["games"], errors[:8]) == (0, 1, "thinking")


def test_a_class_from_python_is_helped_on_the_map_and_cannot_change_the_game():
    answers = []

    class Curious:
        def act(self, view, aide):
            if view["turn"] == 1 and view["reader"] == "red":
                answers.append(aide.distance("0303", "0603"))
                answers.extend((len(aide.neighbours("0303")), aide.terrain("0103")))
                answers.extend((aide.odds("red-1", "0804"), len(aide.check([{"army": "x"}]))))
            view["objectives"].clear()
            return aide.ask("greedy")

    series = rubezh.selfplay("first-war", [Curious, "greedy"], 2, "one", processes=2)
    assert answers == [3, 6, "town", None, 1]
    assert series.winners == rubezh.selfplay("first-war", "greedy", 2, "one").winners


def test_a_class_can_play_alone_and_is_not_mistaken_for_its_built_in_namesake():
    idle = type("greedy", (), {"act": lambda self, view, aide: []})
    assert rubezh.selfplay("first-war", idle, 1, "one").winners == ["blue"]
    series = rubezh.selfplay("first-war", [idle, "greedy"], 2, "one")
    assert (series.bots, series.winners[0]) == (("greedy 2", "greedy"), "blue")


def test_the_aide_suggests_and_checks_spots_on_the_table():
    placed = []

    class Placer:
        def act(self, view, aide):
            if view["turn"]:
                return {"do": "concede"}
            for offer in (each for each in view["offers"] if each["do"] == "deploy"):
                action = {"do": "deploy", "subject": offer["subject"]}
                action["spots"] = aide.suggest("deploy", offer["subject"])
                astray = [spot | {"at": [-9, -9], "in": None} for spot in action["spots"]]
                placed.append((aide.check(action), bool(aide.check(action | {"spots": astray}))))
                return action
            return aide.ask()

    assert rubezh.selfplay("hold-the-line", [Placer, "greedy"], 1, "one").winners == ["blue"]
    assert placed
    assert all(each == ([], True) for each in placed)


SPINS = acting("while True: pass") + "    time_limit = 0.01\n"
FAULTS = [
    ("first-war", "none.py:Mine", "", "none.py: there is no such file"),
    ("first-war", "no_such.module:Mine", "", "there is no module “no_such.module”"),
    ("first-war", "my.py", ECHO, "such as mybot.py:Cautious"),
    ("first-war", "my.py:echo", ECHO, "no class “echo”. Did you mean “Echo”"),
    ("first-war", "my.py:Mine", "class Mine: pass", r"needs a method act\("),
    ("first-war", "my.py:Mine", "\nclass Mine(:", r"my.py, line 2: .*\n  SyntaxError"),
    ("first-war", "my.py:Mine", "\n\nimport nowhere", r"my.py, line 3: .*\n  ModuleNotFound"),
    (
        "first-war",
        "my.py:Mine",
        acting("1 / (3 - view['turn'])", "return []"),
        r"my.py, line 3: Mine .* game 1, turn 3, playing red.\n  ZeroDivisionError",
    ),
    ("first-war", "my.py:Mine", acting("raise SystemExit"), "line 3: Mine raised"),
    ("first-war", "my.py:Mine", acting("aide.terrain('9999')"), r"line 3: .*\n.*no hex “9999”"),
    ("first-war", "my.py:Mine", acting("pass"), "orders: must be a list"),
    ("first-war", "my.py:Mine", acting("return [{'arm': 1}]"), r"orders\[1\].army: .*required"),
    ("lesson", "my.py:Mine", acting("return {'do': 'pas'}"), "Did you mean “pass”"),
    ("lesson", "my.py:Mine", acting("return {'do': 'deploy'}"), r"line 2: .*turn 1.*\n.*\[S2\]"),
    pytest.param(
        "first-war",
        "my.py:Mine",
        SPINS,
        "did not answer within 0.01 s",
        marks=pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an alarm"),
    ),
]


@pytest.mark.parametrize(("scenario", "name", "text", "message"), FAULTS)
def test_a_bots_fault_is_bad_input(command, folder, scenario, name, text, message):
    (folder / "my.py").write_text(text)
    status, _, errors = command("selfplay", scenario, "--bots", name, "--processes", 1)
    assert status == 2
    assert re.search(message, errors), errors


@pytest.mark.parametrize(
    ("line", "message"),
    [("return 1 / 0", "my.py, строка 3: Mine"), ("__import__('os')._exit(1)", "--processes 1")],
)
def test_a_fault_in_another_process_is_worded_too(command, folder, line, message):
    (folder / "my.py").write_text(acting(line))
    words = "first-war", "--bots", "my.py:Mine", "--processes", 2, "--lang", "ru"
    status, _, errors = command("selfplay", *words)
    assert (status, message in errors, "Traceback" in errors) == (2, True, False)


def test_a_bot_that_never_ends_its_turn_is_stopped(monkeypatch):
    class Fidget:
        def act(self, view, aide):
            return aide.ask()

    monkeypatch.setattr("rubezh.app.own_bots._ACTIONS_A_TURN", 1)
    monkeypatch.setattr("rubezh.app.own_bots._ACTIONS_A_TEAM", 0)
    with pytest.raises(rubezh.BadInputError, match="Fidget gets nowhere in game 1, turn 1"):
        rubezh.selfplay("lesson", [Fidget, "greedy"], 1)
