import jsonschema
import pytest
from support import ROOT, WORKED_EXAMPLE, refusal

import rubezh
from rubezh.app.reference import schema
from rubezh.files.documents import Document
from rubezh.present.keys import ruleset_yaml
from rubezh.present.language import LANGUAGES, speaker
from rubezh.present.rulebook import RULE_IDS, find_rule, rulebook_markdown

TABLE = {command: {-1: 1, 2: command + 1} for command in range(4)}
OWN = {"battle": {"luck": {"version": "My luck", "tables": {"My luck": TABLE}}}}


def test_file_changes_only_what_it_names():
    rules = rubezh.load_rules({"battle": {"air": {"bombers": {"support": 5}}, "armour": None}})
    assert rules.changes() == {"battle": {"air": {"bombers": {"support": 5}}}}


def test_p5_sharp_intel_swaps_the_numbers_and_can_be_extended():
    rules = rubezh.load_rules({"extends": "sharp-intel", "battle": {"bombardment": {"damage": 2}}})
    assert rules.changes()["battle"] == {"bombardment": {"blind_on": 4, "aimed_on": 2, "damage": 2}}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("source", ["standard", "sharp-intel", OWN])
def test_printed_ruleset_reads_back_the_same_and_fits_the_schema(source, lang):
    rules, say = rubezh.load_rules(source), speaker(lang)
    read = rubezh.load_rules(Document(ruleset_yaml(say, rules)))
    assert (read.battle, read.table) == (rules.battle, rules.table)
    jsonschema.validate(rules.to_dict(), schema(say, "ruleset"))


def test_l4_commented_example_works_once_uncommented():
    text = ruleset_yaml(speaker("en"), rubezh.load_rules("standard")).replace(
        "\n      # ", "\n      "
    )
    assert rubezh.load_rules(Document(text)).battle.luck.versions == ("fixed", "scaled", "mine")


def test_every_number_has_a_description():
    def undescribed(node):
        for key, child in node["properties"].items():
            if "properties" in child:
                yield from undescribed(child)
            elif "description" not in child:
                yield key

    assert list(undescribed(schema(speaker("en"), "ruleset"))) == ["$schema"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("battle:\n  artilery: {effect: 3}", "line 2: battle.artilery: unknown key"),
        (
            "artillery: {effect: 3}",
            "line 1: artillery: unknown key “artillery”. It belongs under battle.",
        ),
        (
            "battle:\n  armour:\n    attack_on: 8",
            "line 3: battle.armour.attack_on: must be at most 7",
        ),
        ("battle: {damage: {power_divisor: 0}}", "must be at least 1, not 0"),
        ("battle: {special_forces: {raises_power: maybe}}", "must be true or false"),
        ("battle: {luck: {version: mine}}", "battle.luck.version: unknown value “mine”"),
        ("battle: {luck: {scaled: {faces: [1]}}}", "too few entries"),
        ("battle: {luck: {tables: {mine: {0: {1: 1}}}}}", "a weight above 0 for command 1"),
        ("battle: {luck: {max_command: 0, tables: {mine: {0: {1: 0}}}}}", "for command 0"),
        ("battle: {luck: {max_command: 0, tables: {fixed: {0: {1: 1}}}}}", "cannot be named"),
        ("battle: {luck: {max_command: 0, tables: {a: {0: {1: 1, +1: 2}}}}}", "given twice"),
        (
            "battle:\n luck:\n  tables:\n   a:\n    0: {1: 0.5}",
            "line 5: battle.luck.tables.a.0.1: must",
        ),
        ("extends: sharp", "line 1: extends: there is no ruleset named “sharp”"),
    ],
)
def test_bad_ruleset_is_refused_with_its_place_and_cause(text, message):
    assert message in str(refusal(rubezh.odds, WORKED_EXAMPLE, Document(text, "rules.yaml")))


def test_misspelt_ruleset_gets_the_nearest_name():
    assert "Did you mean “sharp-intel”?" in str(refusal(rubezh.load_rules, "sharp-intell"))


def test_l1_loaded_battle_is_checked_again_under_other_rules():
    battle = rubezh.load_battle(WORKED_EXAMPLE | {"luck": "my luck"}, OWN)
    assert refusal(rubezh.odds, battle, "standard").problems[0].path == ("luck",)
    strict = {"battle": {"luck": {"max_command": 0}}}
    assert refusal(rubezh.fight, WORKED_EXAMPLE, "1", strict).problems[0].path == (
        "blue",
        "command",
    )


def test_p5a_aim_costs_what_the_ruleset_says():
    rules = {"battle": {"bombardment": {"intel_cost": 2}}}
    red = {"artillery": 1, "operations": {"bombard": {"guns": 1, "aim": "armour"}}}
    poor, rich = ({"red": red | {"intel": intel}, "blue": {"armour": 1}} for intel in (1, 2))
    assert refusal(rubezh.load_battle, poor, rules).problems[0].rule == "P5a"
    assert rubezh.fight(rich, "1", rules).to_dict()["red"]["intel_spent"] == 2


def test_rulebook_has_every_rule_and_marks_the_house_ones():
    say, rules = speaker("en"), rubezh.load_rules("standard")
    numbered = {"A": 7, "L": 4, "B": 12, "P": 7, "M": 6, "O": 5}
    numbered |= {"D": 9, "T": 9, "R": 4, "K": 3, "S": 6, "W": 3, "G": 3, "V": 5, "F": 7}
    ids = {f"{letter}{n}" for letter, count in numbered.items() for n in range(1, count + 1)}
    ids |= {f"C{n}" for n in range(1, 28)}
    assert set(RULE_IDS) == ids | {"B3a", "P4a", "P5a", "P5b"}
    house = " ".join(i for i in RULE_IDS if find_rule(say, rules, i).kind == "house")
    of_play = " ".join(i for i in RULE_IDS if i[0] in "RKSWGVFC")
    assert house == (
        "A5 A6 L2 L3 L4 B2 B3a B10 B11 B12 P2 P4a P5a P5b P7 M2 M3 M4 M6 O4 D7 D8 D9 T8 T9 "
        + of_play
    )
    assert [i for i in RULE_IDS if find_rule(say, rules, i).house_part] == [
        "B7",
        "B8",
        "P1",
        "M5",
        "D3",
    ]


def test_rule_text_follows_the_ruleset_and_takes_a_cyrillic_id():
    rule = find_rule(speaker("en"), rubezh.load_rules("sharp-intel"), "р5")
    assert "hits on 4+, or on 2+ with intel" in rule.text


@pytest.mark.parametrize(
    ("lang", "path"), [("en", "docs/rulebook.md"), ("ru", "docs/ru/rulebook.md")]
)
def test_rulebook_in_the_docs_is_up_to_date(lang, path):
    current = rulebook_markdown(speaker(lang), rubezh.load_rules("standard"))
    hint = f"run: rubezh rulebook --lang {lang} --output {path}"
    assert (ROOT / path).read_text(encoding="utf-8") == current, hint
