import random
import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from support import ROOT

from rubezh.battle.model import Bombard, Guards, Operations
from rubezh.bots.campaign_random import RandomCommander
from rubezh.campaign.orders import Order
from rubezh.campaign.scenario import Counts, Place
from rubezh.campaign.turn import first_world
from rubezh.campaign.view import picture_of
from rubezh.campaign.world import Force, Setup
from rubezh.core.names import nearest
from rubezh.core.ruleset import STANDARD
from rubezh.core.text import Text
from rubezh.files import order_names
from rubezh.files.order_text import MAX_LINES, ReadLine, read_orders
from rubezh.files.order_vocabulary import MEANING
from rubezh.files.scenarios import read_scenario
from rubezh.present.language import speaker
from rubezh.present.order_words import examples, order_text
from rubezh.present.problems import describe

SETUP = Setup(STANDARD, read_scenario("first-war"))
START = first_world(SETUP)
FULL = replace(
    START.forces["red-1"].army,
    air_defence=2, special_forces=3, engineers=1, fighters=2, multirole=1, bombers=1, intel=5,
)  # fmt: skip
FIFTH = Text("5th Army", "5-я армия")
WORLD = replace(
    START,
    forces=START.forces
    | {
        "red-5": Force("red-5", "red", FIFTH, "0503", FULL),
        "red-6": Force("red-6", "red", Text("5th Army/2", "5-я армия/2"), "0403", FULL),
        "blue-3": Force("blue-3", "blue", Text("1st Army", "1-я армия"), "0901", FULL),
    },
)
RED, UMPIRE = (picture_of(SETUP, WORLD, reader) for reader in ("red", "umpire"))
ENGLISH = speaker("en")
LANGUAGES = [
    "en",
    pytest.param(
        "ru",
        marks=pytest.mark.skipif(
            speaker("ru")("as lead") == "as lead", reason="the catalogue lacks the words of orders"
        ),
    ),
]


def fifth(do="defend", to="", **fields):
    return Order("red-5", do, to, **fields)


def operations(**fields):
    return fifth(to="0603", operations=Operations(**fields))


def one(text, picture=RED):
    (line,) = read_orders(text, picture)
    return line


def summary(text, picture=UMPIRE, side=""):
    return [
        (line.side, line.problem.cause if line.problem else line.order and line.order.army)
        for line in read_orders(text, picture, side)
    ]


ATTACK = fifth("attack", "0603")
GOOD = {
    ATTACK: """
        5-я армия: атака 0603
        5-Я АРМИЯ АТАКУЕТ 06.03!!!
        1. 5 армия — атаковать гекс 06-03
        2)5я армия, штурмуйте Оскский брод
        3.5-я армия наступает на оскский брод.
        4 - 5-ая армия идёт в атаку на 0603
        • «5-й армии» нанести удар по Оскскому броду ⚔️
        1️⃣ **Пятая армия**: атака 0603 (Оскский брод)
        [b]5-я\u00a0армия[/b]:\tатака\u200b 0603
        [02.01.2027 12:30] Иван: 5-я армия: атака 0603
        [2 янв 2027, 12:30] Иван: #1 5-я армия: атака 0603
        1.2. 5-я армия: атака 0603
        1: 5-я армия: атака 0603
        [12:30] 5-я армия: атака 0603
        02.01.2027, 12:30 - Иван Петров: 1) 5-я армия: атака 0603;
        > - "5th army" attacks Osk ford (0603)
        The Fifth Army will assault the OSK FORD
        5 army -> attack 0603
        Army 5: attack 0603 from 0503
        5th Army (0503): attack 0603
        red-5 attack 0603
        0503: attack 0603
        05.03 атака 06.03
        армия в 0503 атакует 0603
        Красные: 5-я армия: атака 0603""",
    fifth("attack", "0603", rounds=2, lead=True): """
        5-я армия: атака 0603, 2 раунда, ведущая
        5-я армия во главе атакует 0603 на два раунда
        5th Army: attack 0603 (Osk ford), rounds 2, lead
        5th Army leads the attack on 0603 for 2 rounds""",
    Order("red-6", "move", "0402"): """
        5-я армия/2: марш 0402
        5-я армия / 2 отходит на 0402
        5 армия 2: идти в 0402
        5th army/2 move 0403 to 0402""",
    fifth("move", "0303", via=("0403",)): """
        5-я армия: движение в 0303 через 0403
        5-я армия: идёт через 0403 в 0303
        5-я армия: марш из 0503 в 0403, затем в 0303
        5th Army: move 0503 -> 0403 → 0303
        5-я армия в 0303 через 0403
        5th Army: move 0403-0303""",
    fifth("move", "0502", leave=Counts(infantry=2, artillery=2, fighters=1, intel=3)): """
        5 армия: отойти в 0502, оставив 2 пехоты, всю арту, 1 истребитель и 3 разведданных
        5th Army: leave behind infantry 2, guns 2, fighters 1, intel 3 in 0503, move to 0502""",
    fifth("move", "0403", merge=True): """
        5-я армия: объединиться с 5-й армией/2
        5-я армия: слиться с 0403
        5th Army: merge into 5th Army/2
        5th Army: move 0403 and merge""",
    fifth("move", "0303"): "5-я армия -> 0303\nПятую армию на 0303\n5 армия - 0303",
    Order("red-1"): "1-я стоит\nПервой держать оборону\n1st: defend\nThe first holds",
    fifth("fortify", boost=()): "5-я армия стоит, окапывается, усиление по умолчанию",
    fifth("fortify"): "5-я армия окапывается\n5-я армия: укрепить 0503\n5th army digs in",
    fifth(): "5-я армия: держать оборону\n5-я армия стоит на месте\n5th Army: hold 0503",
    operations(bombard=Bombard(2, "armour")): """
        5-я армия: артобстрел 0603, 2 орудия, по танкам
        5-я армия: вся арта по 0603, цель — бронетехника
        5-я армия: оборона, арта по 0603 2 ствола по броне
        5-я армия: огонь артой по бронетехнике в 0603 двумя орудиями
        5th Army: bombard 0603 with all guns, aimed at armor""",
    operations(recon=2, counter_sabotage=Guards(1, 3)): """
        5-я армия: разведка боем 0603 2 спецназа, контрдиверсия: спецназ 1, пехота 3
        5th Army: defend, recon 0603 with 2, counter-sabotage 3 infantry and 1 special forces""",
    fifth(loss_order=("infantry", "air_defence"), boost=()): """
        5-я армия: порядок потерь: пехота, тяжелое ПВО, усиление по умолчанию
        5th Army: defend, losses infantry > air defense, boost: none""",
}
BAD = {
    "order_negation": """
        5-я армия: не атаковать 0603
        5-я армия не идёт в Леммет
        1-я никуда не идёт
        не атаковать 0603
        5th Army: do not attack 0603
        5th Army: don't attack 0603""",
    "order_move_or_attack": """
        5-я армия → 0603
        5-ю армию на Оскский брод
        5-я армия - 0603
        5th Army: 0603""",
    "order_needs_move": "5th Army 0303\n5-я армия по 0303\n5th Army against 0303",
    "order_unknown_word": """
        5-я армия: атака 0603 если там пусто
        5-я армия: атака 0603?
        5-я армия: атака 0603 ❌
        5-я армия: атака 0603; ❌
        5-я армия: обстрел 0603 50%
        5th Army: attack 0603 or 0502
        5th Army: attack 0603, rounds -2""",
    "no_such_army": """
        7-я армия: атака 0603
        [12:30] 7-я армия: 0503 оборона
        5-я армия/3: оборона
        5-я армия 3: арта по 0603
        1, 2 армия: оборона
        1-2 армия: оборона
        ❌ 5-я армия: атака 0603
        ~~5th Army: attack 0603~~
        1-я дивизия: оборона
        1-я и 2-я армия: оборона
        1 оборона
        First, defend
        если до 18:00 5-я армия атакует 0603
        Отмена: 5-я армия: атака 0603
        Garrison: defend""",
    "order_several_fit": "5-я армия 2 орудия огонь по 0603\n5-я стоит",
    "order_two_hexes": "5th Army: attack 0603 and 0502\n5th Army: attack 0502 (Osk ford)",
    "order_two_deeds": "5th Army: move 0502 then attack 0603\n5 армия: атака 0603, обстрел 2",
    "order_misplaced": """
        5th Army: attack 0603 with 3 infantry
        5th Army: defend 0603 with 2 guns
        5th Army: move via 0403, leave 1 infantry in 0402
        5th Army: hold fire on 0603, all guns
        5th Army: move to 2nd Army
        5th Army: attack 0603, 2-3 rounds
        5-я армия: потом атака 0603""",
    "order_needs_number": "5-я армия: обстрел 0603\n5-я армия: марш 0502, оставить арту",
    "order_needs_units": "5th Army: counter-sabotage 0603",
    "order_needs_arm": "5th Army: defend, boost",
    "order_said_twice": "5th Army: attack 0603, 2 rounds, 3 rounds",
    "order_out_of_range": "5th Army: attack 0603, 0 rounds\n5th Army: recon 0603 99999",
    "order_elsewhere": "5th Army: attack 0603 from 0502\n5th Army (0502): defend",
    "order_unfinished": "5th Army: move 0502 via\n5th Army: attack 0603 with",
    "order_no_deed": "5-я армия:\n5-я армия в 0503",
    "order_no_army": "атака 0603",
    "order_not_an_order": "всем привет!\n-----\nЕсли враг уйдёт:\nХод 3",
    "no_such_hex": "5th Army: attack 0712\n5th Army: attack 603",
    "text_too_long": f"соль: {'ж' * 81}\n5th Army: defend{'!' * 500}",
    "no_value": "salt:",
    "not_one_line": "salt: a\x07b",
}


def cases(table):
    return [(line.strip(), key) for key, text in table.items() for line in text.strip().split("\n")]


@pytest.mark.parametrize(("text", "order"), cases(GOOD))
def test_reads(text, order):
    assert one(text) == ReadLine(1, text, "red", order)


@pytest.mark.parametrize(("text", "cause"), cases(BAD))
def test_refuses(text, cause):
    line = one("\n" + text)
    assert (line.order, line.salt, line.problem.cause, line.problem.line) == (None, None, cause, 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("5-я армия: атокавать 0603", "“атокавать” is not understood"),
        ("5-я армия: атаковть 0603", "Did you mean “атаковать”?"),
        ("5th Army: move to Lemet", "Did you mean “Lemmet”?"),
        ("5th Armi: defend", "Did you mean “5th Army”?"),
        ("1st Army: attack Lemmet", "line 1: hex 0804 is not next to the army"),
        ("1st Army: fortify", "[C4]"),
        ("1st Army: move 0903", "[C16]"),
        ("1st Army: recon 0403 all", "(special forces): 1, and the army has 0"),
    ],
)
def test_says_why(text, words):
    assert words in describe(ENGLISH, one(text).problem)


def test_good_lines_are_kept_and_two_orders_cancel():
    text = "1st Army: defend; 2nd Army: dance\r\n\r\n5th Army: defend\n0503: fortify"
    lines = read_orders(text, RED)
    assert [(line.number, line.text, line.order) for line in lines[:2]] == [
        (1, "1st Army: defend", Order("red-1")),
        (1, "2nd Army: dance", None),
    ]
    assert [(x.problem.line, x.problem.rule) for x in lines[2:]] == [(3, "C3"), (4, "C3")]


@pytest.mark.parametrize("name", ["Garrison", "Garison", "blue-2", "0804", "Ford guard", "0603"])
def test_a_hidden_army_is_refused_as_one_that_does_not_exist(name):
    alone = replace(WORLD, forces={k: f for k, f in WORLD.forces.items() if f.side == "red"})
    for text in (f"{name}: defend", f"5th Army: merge with {name}"):
        assert one(text) == one(text, picture_of(SETUP, alone, "red"))
    assert one(f"{name}: defend").problem.cause == "no_such_army"


def test_a_side_orders_only_its_own_even_without_fog():
    clear = picture_of(Setup(STANDARD, replace(SETUP.scenario, fog=False)), WORLD, "red")
    text = "Garrison: defend\nblue-2 defend\n0804 defend\nСиние:\n1st Army: defend"
    causes = [cause for _, cause in summary(text, clear, "blue")]
    assert causes == ["no_such_army"] * 3 + ["order_other_side"] * 2


@pytest.mark.parametrize("heading", ["Синие:", "== Lemmet ==", "BLUE", "Приказы синих:", "Леммет"])
def test_a_heading_sets_the_side(heading):
    text = f"1-я армия: оборона\n{heading}\n1-я армия: оборона"
    assert summary(text, side="red") == [("red", "red-1"), ("blue", None), ("blue", "blue-3")]


@pytest.mark.parametrize("heading", ["Lemet:", "Синие, ход 3", "Приказы синих на этот раз:"])
def test_a_doubtful_heading_ends_the_last_side(heading):
    assert summary(f"Dorn\n{heading}\n1st Army: defend")[1:] == [
        ("", "order_bad_heading"),
        ("", "order_whose_army"),
    ]


CROWNS = Setup(STANDARD, read_scenario("four-crowns"))
TABLE, ARDEN = (picture_of(CROWNS, first_world(CROWNS), reader) for reader in ("umpire", "red"))
GUARD = "Гвардия идёт в 0806"
DATED = [
    "Петя, [02.01.2027 14:05]",
    "Pete, [Jan 2, 2027 at 2:05:11 PM]",
    "[02.01.2027 14:05] Петя:",
    "[14:05, 02.01.2027] Петя:",
    "02.01.2027, 14:05 - Петя:",
    "Pete — Today at 14:05",
    "Pete — 02.01.2027 14:05",
    "Пётр Иванов 14:05",
    "Пётр Иванов, сегодня в 14:05",
    "Пётр Иванов 2 янв в 14:05",
    "сегодня в 14:05",
    "Storm, [02.01.2027 14:05]",
    "iron storm2027, [02.01.2027 14:05]",
    "Pete wrote:",
    "Петя писал(а):",
    "[Forwarded from Pete]",
    "[quote=Pete]",
    "<pete>",
]
HEADERS = [*DATED, "Петя:", "> петя_92:", "**Петя**:", "Пётр Иванов", "@pete"]


@pytest.mark.parametrize("header", HEADERS)
def test_another_message_ends_the_side(header):
    text = f"Арден:\n3-я армия оборона\n\n{header}\n{GUARD}\n0604 оборона\nсоль: x\nКорвия\nпас"
    assert summary(text, TABLE) == [
        ("red", None),
        ("red", "red-1"),
        ("", "order_new_message"),
        *[("", "order_message_needs_side")] * 3,
        *[("green", None)] * 2,
    ]


@pytest.mark.parametrize(
    "line",
    [
        f"[14:05, 02.01.2027] Петя: {GUARD}",
        f"[14:05] {GUARD}",
        f"Петя: {GUARD}",
        f"Петя писал(а): {GUARD}",
        f"[14:05] Петя: {'а' * 500}",
        "Петя: привет",
        "Гвардия, [02.01.2027 14:05]",
        "Вася (Корвия, Дравия):",
        "Вася (не Корвия):",
        "Против Корвии:",
        f"Если нападёт Корвия: {GUARD}",
        "Корвия сдаёт до 18:00",
        "Корвия в 18:00 атакует",
        "Pete Storm:",
    ],
)
@pytest.mark.parametrize("side", ["", "red"])
def test_no_order_is_taken_from_an_unknown_author(line, side):
    lines = read_orders(f"Арден: 3-я армия оборона\n{line}\n{GUARD}", TABLE, side)
    assert [(x.side, bool(x.problem)) for x in lines] == [("red", False), ("", True), ("", True)]


@pytest.mark.parametrize(
    "line", ["Гвардея: оборона", "7-я армия: оборона", "Приказы на ход 3:", "соль: в 14:05", "ок"]
)
def test_a_slip_or_a_remark_keeps_the_side(line):
    assert summary(f"Арден:\n{line}\n{GUARD}", TABLE)[-1] == ("red", "red-4")


@pytest.mark.parametrize(
    "header",
    [
        "Вася (Корвия):",
        "[Корвия] Вася:",
        "Корвия (Вася):",
        "Корвия, [02.01.2027 14:05]",
        "[02.01.2027 14:05] вася (Корвия):",
        "Vasya Corvia — Today at 14:05",
        "Корвия писал(а):",
    ],
)
def test_a_header_with_one_side_is_its_heading(header):
    text = f"Арден:\n{header}\nГвардия оборона"
    assert summary(text, TABLE) == [("red", None), ("green", None), ("green", "green-1")]
    assert summary(text, ARDEN)[1:] == [("green", "order_other_side")] * 2


@pytest.mark.parametrize("header", [*HEADERS, "Пётр Иванов\n14:05"])
def test_a_header_above_a_heading_is_no_mistake(header):
    text = f"Арден:\n{header}\nКорвия: Гвардия оборона"
    assert summary(text, TABLE) == [("red", None), ("green", "green-1")]


@pytest.mark.parametrize("header", DATED)
def test_a_player_may_paste_with_headers(header):
    text = f"Вася, [02.01.2027 14:00]\n3-я армия оборона\n{header}\n{GUARD}"
    assert summary(text, ARDEN) == [("red", key) for key in (None, "red-1", None, "red-4")]


@pytest.mark.parametrize(
    "text",
    [
        "5th Armi defend 14:05",
        "Гвардея оборона 14:05",
        "5th Army, 2 guns bombard 0603 at 18:00",
        "[quote=Pete]5th Army attack 0603[/quote]",
        "Forwarded from Ivan 5th Army defend",
        "[14:05] Fith Armi attack 0603:",
        "Dorn: pass 14:05",
    ],
)
def test_an_order_in_an_authors_place_is_not_skipped_unseen(text):
    assert one(text, ARDEN if text.startswith("Г") else RED).problem


def test_a_given_side_lasts_until_a_second_author():
    text = f"[14:00] Вася: 3-я стоит\n[14:01] Вася: 2-я стоит\n[14:05] Петя: {GUARD}"
    assert summary(text, TABLE, "red") == [
        ("red", "red-1"),
        ("red", "red-2"),
        ("", "order_message_needs_side"),
    ]


def test_a_quoted_heading_keeps_its_bracket():
    assert one("Вася (за Корвию):", TABLE).problem.facts["given"] == "Вася (за Корвию)"


def test_without_a_side_only_a_name_of_one_side_is_enough():
    assert summary("Гарнизону обороняться\n1st Army: defend\nno orders\nsalt: x") == [
        ("blue", "blue-2"),
        ("", "order_whose_army"),
        ("", "order_needs_side"),
        ("", "order_needs_side"),
    ]


@pytest.mark.parametrize("text", ["No orders.", "без приказов", "- ВСЕМ ОБОРОНА!", "Dorn: pass"])
def test_holds(text):
    assert one(text) == ReadLine(1, text, "red", holds=True)


@pytest.mark.parametrize("start", ["salt:", "3. Соль -", "[12:30] Иван: соль:", "**Соль:**"])
def test_a_salt_is_kept_as_typed(start):
    assert one(f"{start} Ёж; red: атака 0603?").salt == "Ёж; red: атака 0603?"


def test_two_salts_cancel():
    assert summary("salt: a\nsalt: b", RED) == [("red", "order_two_salts")] * 2


def test_a_merge_by_name_needs_a_host_that_stays():
    text = "1st Army: join 2nd Army\n2nd Army: move 0305"
    assert summary(text, RED) == [("red", "order_host_moves"), ("red", "red-2")]


def test_a_place_must_be_the_only_one_that_fits():
    names = {"0502": "Горка", "0504": "Горки", "0603": "Марш"}
    places = tuple(Place(label, Text(ru=name)) for label, name in names.items())
    chart = replace(SETUP.scenario.map, places=places)
    picture = picture_of(Setup(STANDARD, replace(SETUP.scenario, map=chart)), WORLD, "red")
    assert one("5 армия: идти в Горки", picture).order == fifth("move", "0504")
    assert one("5 армия: идти к Горке", picture).problem.cause == "order_several_fit"
    assert one(f"5 армия: {order_text(ENGLISH, picture, ATTACK)}", picture).order == ATTACK


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_order_in_words_reads_back(lang):
    say, bot = speaker(lang), RandomCommander(np.random.default_rng(1))
    view = SimpleNamespace(picture=RED)
    orders = {order for _ in range(400) for order in bot.act(view).orders} | GOOD.keys()
    assert len(orders) > 500
    for order in orders:
        text = f"{say.text(RED.forces[order.army].name)}: {order_text(say, RED, order)}"
        assert one(text).order == order, text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("side", ["red", "blue"])
def test_examples_are_valid(lang, side):
    picture = picture_of(SETUP, START, side)
    lines = [one(text, picture) for text in examples(speaker(lang), picture, side)]
    assert [bool(line.order) for line in lines] == [True] * 4 + [False]
    assert lines[-1].salt


def test_the_orders_in_the_docs_are_read_alike_in_both_languages():
    page = (ROOT / "docs/orders.md").read_text(encoding="utf-8")
    pairs = re.findall(r"\| `(5th Army: .*?)` \| `(.*?)` \|", page)
    assert len(pairs) > 8
    for english, russian in pairs:
        assert one(english).order is not None, english
        assert one(english).order == one(russian).order, russian


def test_any_text_gives_a_line_for_each_line():
    chance = random.Random(1)
    words = [word for text, _ in cases(GOOD) + cases(BAD) for word in text.split()]
    words += [*chance.sample(sorted(MEANING), 200), *"\x00\ud800²٣½İß{}();/:→", "9" * 90]
    causes = set()
    for _ in range(2500):
        start = chance.choice(["", "5th Army: ", "5 армия атака 0603 ", "5 армия обстрел "])
        text = start + chance.choice([" ", " ", ""]).join(
            chance.choices(words, k=chance.randint(1, 6))
        )
        lines = read_orders(text, chance.choice([RED, UMPIRE]))
        assert lines, text
        for line in lines:
            assert not (line.order and line.problem), text
            if line.problem:
                assert describe(ENGLISH, line.problem).startswith("line 1: "), text
                causes.add(line.problem.cause)
    assert len(causes) > 15


@pytest.mark.parametrize(
    "text", ["a\n" * (MAX_LINES + 1), "a;a;a\n" * MAX_LINES, "a" * 10**7], ids=len
)
def test_too_much_is_refused_whole(text):
    assert one(text).problem.cause == "order_too_many"


def test_a_slip_among_many_armies_is_compared_with_a_few(monkeypatch):
    forces = {
        f"red-{n}": Force(f"red-{n}", "red", Text(f"{n}th Army", f"{n}-я армия"), "0503", FULL)
        for n in range(1, 301)
    }
    compared = []

    def counted(typed, names, cutoff):
        compared.append(len(names))
        return nearest(typed, names, cutoff)

    monkeypatch.setattr(order_names, "nearest", counted)
    slips = range(7, 301, 7)
    text = "\n".join(f"{n}th {'Arny' if n in slips else 'Army'}: defend" for n in range(1, 301))
    lines = read_orders(text, replace(RED, forces=forces))
    assert [line.problem.facts["choices"] for line in lines if not line.order] == [
        [f"{n}th Army"] for n in slips
    ]
    assert max(compared) < 10
