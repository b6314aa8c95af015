import html
import io
import re

import bbcode
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image, ImageChops
from support import CASES, WORKED_EXAMPLE, attack, battles, rolled

import rubezh
from rubezh.core.names import AIRCRAFT, ARMS
from rubezh.present.desk_text import status_text
from rubezh.present.fight_report import how_often
from rubezh.present.language import LANGUAGES, speaker
from rubezh.present.posts import POST_FORMATS, unescaped
from rubezh.present.rulebook import RULE_IDS

NAMES = [
    "[b]x[/b]",
    "**x**",
    "<i>x</i>",
    "=1+1",
    "_x_ __y__",
    "`x`",
    "[id1|x]",
    "@all",
    "{0}",
    "&lt;",
]


def named(name):
    return rubezh.fight(WORKED_EXAMPLE | {"red": WORKED_EXAMPLE["red"] | {"name": name}}, name)


def tags(markup):
    return re.findall(r"<[^>]+>", markup)


@given(
    battles(),
    st.sampled_from(LANGUAGES),
    st.sampled_from([f for f in POST_FORMATS if f != "summary"]),
)
def test_report_shows_every_die_with_its_rule(battle, lang, form):
    result = rubezh.fight(battle, "1")
    lines = iter(rubezh.report(result, form, lang=lang).splitlines())
    for event in result.log:
        assert event.rule in RULE_IDS
        faces = " ".join(map(str, event.roll.faces)) if event.roll else ""
        assert any(event.rule in line and faces in line for line in lines), event


@given(battles())
def test_logged_changes_add_up_to_the_result(battle):
    result = rubezh.fight(battle, "1").to_dict()
    for side in ("red", "blue"):

        def change(what, number=None, side=side):
            log = [event for event in result["log"] if number in (None, event["round"])]
            changes = [change for event in log for change in event["changes"]]
            return sum(c["amount"] for c in changes if (c["side"], c["what"]) == (side, what))

        lost = result[side]["losses"] | result[side]["aircraft_lost"]
        assert {kind: -change(kind) for kind in (*ARMS, *AIRCRAFT) if change(kind)} == lost
        assert change("intel") == result[side]["intel"] - result[side]["intel_spent"]
        for event in result["log"]:
            if (event["kind"], event["side"]) == ("strength", side):
                power = event["facts"]["parts"][0][1]
                assert power + change("strength", event["round"]) == event["facts"]["strength"]


def test_luck_is_the_chance_of_a_margin_at_least_this_good():
    result = rolled(attack(infantry=5), {"infantry": 5}, {"red/luck": [10]})
    assert result.to_dict()["fortune"][0]["chance"] == pytest.approx(15 / 144)
    assert "Red does this well 1 time in 10" in rubezh.report(result)
    result = rolled(attack(infantry=5), {"infantry": 5}, {"blue/luck": [12], "red/luck": [1]})
    assert "Blue does this well 1 time in 144" in rubezh.report(result)


def test_luck_of_a_passive_battle_weighs_intel():
    red = {"special_forces": 2, "operations": {"recon": 2}}
    result = rolled(red, {"infantry": 2}, {"red/P3/special_forces": [5, 6]})
    assert "Red gains this much intel 1 time in 9" in rubezh.report(result)


@pytest.mark.parametrize(
    ("chance", "words"),
    [(0.25, "1 time in 4"), (0.42, "4 times in 10"), (0.97, "nearly every time"), (0, "a million")],
)
def test_how_often(chance, words):
    assert words in how_often(speaker("en"), chance)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("form", "render"),
    [
        ("markdown", MarkdownIt("commonmark").enable("strikethrough").render),
        ("bbcode", bbcode.Parser(replace_cosmetic=False).format),
    ],
)
def test_name_stays_text_when_the_post_is_rendered(name, form, render):
    result = named(name)
    plain = rubezh.fight(WORKED_EXAMPLE, name)
    object.__setattr__(plain, "seed", "seed")
    page = render(rubezh.report(result, form))
    assert tags(page) == tags(render(rubezh.report(plain, form)))
    assert f"Assault: {name} against" in unescaped(html.unescape(page))


@pytest.mark.parametrize("name", NAMES)
def test_name_triggers_no_markup_in_a_chat_and_starts_no_line(name):
    result = named(name)
    assert not re.search(r"\*\*|__|`|~~|\|\||\[\w|@\w", rubezh.report(result, "chat"))
    for form in POST_FORMATS:
        assert not re.search(rf"^{re.escape(name)}", rubezh.report(result, form), re.MULTILINE)


@pytest.mark.parametrize("form", ["text", "bbcode", "chat"])
def test_seed_copied_out_of_a_post_gives_the_same_dice(form):
    result = rubezh.fight(WORKED_EXAMPLE, "turn_7/[a]`")
    copied = rubezh.report(result, form).partition("Seed:")[2]
    assert rubezh.fight(WORKED_EXAMPLE, copied).to_dict() == result.to_dict()


def picture(result, lang="en"):
    return Image.open(io.BytesIO(rubezh.card(result, lang=lang))).convert("L")


def test_card_draws_russian_names():
    def card(name):
        return picture(
            rubezh.fight({"red": attack(infantry=1, name=name), "blue": {"armour": 1}}, 1)
        )

    assert ImageChops.difference(card("Жук"), card("Щит")).getbbox()


@pytest.mark.parametrize("name", ["Щ" * 80, "WWW MMM " * 10, "</text><&>"])
def test_card_keeps_any_name_inside_its_frame(name):
    card = picture(named(name), "ru")
    margin = card.crop((card.width - 40, 30, card.width - 20, card.height - 30))
    assert len(margin.getcolors()) == 1


@pytest.mark.parametrize("case", CASES[::4], ids=lambda case: case["name"])
def test_russian_report_and_odds_have_no_english(case):
    odds = rubezh.odds(case["battle"], explain=True)
    for result in (odds, rubezh.fight(case["battle"], "1")):
        assert not re.findall(r"[A-Za-z]{2,}", rubezh.report(result, lang="ru"))


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1e-30, "<0.1%"), (0.0014, "0.1%"), (0.9996, ">99.9%"), (1, "100%")],
)
def test_percent_shows_0_or_100_only_for_a_certainty(chance, shown):
    assert speaker("en").percent(chance) == shown


@pytest.mark.parametrize(("red", "blue"), [(34, 2), (900, 400), (400, 900)])
def test_chance_too_small_for_a_float_sum_is_not_shown_as_certain(red, blue):
    battle = {"luck": "scaled", "red": attack(infantry=red), "blue": {"infantry": blue}}
    stronger = next(
        line for line in rubezh.report(rubezh.odds(battle)).splitlines() if "B8" in line
    )
    assert sorted(stronger.split()[-2:]) == ["<0.1%", ">99.9%"]


def test_certainty_is_shown_as_certain():
    odds = rubezh.odds({"red": attack(infantry=30), "blue": {"infantry": 1}})
    assert re.search(r"Advances +100%", rubezh.report(odds))


def test_report_lists_survivors_and_each_later_rounds_armies():
    result = rolled(attack(infantry=9, fighters=1), {"engineers": 10}, rounds=2, hex={"size": 0})
    report = rubezh.report(result)
    assert "Left, Red: infantry 6; fighters 1" in report
    assert "Round 2\nB12 Red: infantry 8\nB12 Blue: engineers 9" in report


def test_summary_of_the_longest_battle_fits_one_chat_message():
    army = attack(infantry=1000, name="Щ" * 80)
    no_damage = {"battle": {"damage": {"power_divisor": 1000, "margin_divisor": 1000}}}
    battle = {"rounds": 10, "red": army, "blue": {"engineers": 1000, "name": "Ж" * 80}}
    result = rubezh.fight(battle, "s" * 200, no_damage)
    assert len(result.rounds) == 10
    assert len(rubezh.report(result, "summary", lang="ru-RU")) < 4096


def test_odds_can_be_posted():
    post = rubezh.report(rubezh.odds(WORKED_EXAMPLE, need=0.8), "bbcode")
    assert "[b]Advances: Red 65.8%; Blue —[/b]" in post
    assert "Artillery: Red +1" in post


def test_report_of_something_else_says_what_it_wants():
    with pytest.raises(TypeError, match=r"rubezh\.fight"):
        rubezh.card(rubezh.odds(WORKED_EXAMPLE).to_dict())


HOPELESS = {"luck": "scaled", "red": attack(infantry=400), "blue": {"infantry": 900}}


def test_c24_briefing_shows_no_certainty_that_the_odds_do_not():
    assert "by the dice: Red <0.1%" in rubezh.report(rubezh.briefing(HOPELESS))


def test_c15_waiting_battle_shows_no_certainty_that_the_odds_do_not(tmp_path):
    sides = [
        {"id": "red", "armies": [{"name": "A", "hex": "0101", "infantry": 400}]},
        {"id": "blue", "armies": [{"name": "B", "hex": "0201", "infantry": 900}]},
    ]
    scenario = {"name": "Odds", "map": {"rows": [".."]}, "sides": sides}
    wars, scaled = rubezh.Campaigns(tmp_path), {"battle": {"luck": {"version": "scaled"}}}
    umpire = wars.create({"scenario": scenario, "rules": scaled})["links"]["umpire"]
    wars.act(umpire, {"do": "orders", "turn": 1, "text": "A: attack 0201"})
    view = wars.act(umpire, {"do": "battles", "turn": 1})["view"]
    assert "Chance to advance: <0.1%" in status_text(speaker("en"), view)


@pytest.mark.parametrize(
    ("need", "shown"), [(0.8, "80"), (0.805, "80.5"), (0.99999, "99.999"), (1e-5, "0.001")]
)
def test_chance_asked_for_is_repeated_unrounded(need, shown):
    assert f"a chance of {shown}% to" in rubezh.report(rubezh.odds(WORKED_EXAMPLE, need=need))


def test_platoons_number_starts_no_list_in_markdown():
    page = MarkdownIt().render(rubezh.report(rubezh.briefing(WORKED_EXAMPLE), "markdown"))
    assert "<li>1. " in page and "<ol" not in page
