import copy
import json
import subprocess
import sys
from contextlib import suppress

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, ROOT, WORKED_EXAMPLE, battles, refusal

import rubezh
from rubezh.app.reference import schema
from rubezh.core.ruleset import STANDARD
from rubezh.files.documents import Document, as_yaml
from rubezh.present.language import speaker

BLUE = "blue: {infantry: 1}\n"
CLEAN = (
    "red:\n  name: Ёлки\n  stance: attack\n  air_defence: 8\n  boost: [armour, infantry]\n" + BLUE
)
AS_JSON = {
    "red": {"name": "Ёлки", "stance": "attack", "air_defence": 8, "boost": ["armour", "infantry"]},
    "blue": {"infantry": 1},
}
MERGE_BOMB = "a0: &a0 {x: 1}\n" + "".join(
    f"a{n}: &a{n} {{<<: [{', '.join([f'*a{n - 1}'] * 30)}]}}\n" for n in range(1, 9)
)


def load(folder, content, name="b.yaml", **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return rubezh.load_battle(name, **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.yaml", CLEAN.encode("utf-8-sig")),
        ("b.yaml", CLEAN.replace("\n", "\r\n").encode("utf-16")),
        ("b.yaml", "# Turn 7\n---\n\n" + CLEAN.replace("\n", "  \n\n")),
        ("b.yaml", CLEAN.replace("air_defence", "Air Defence").replace("attack", "ATTACK")),
        ("b.yaml", CLEAN.replace("8", '"8"').replace("[armour, infantry]", "Armour, infantry")),
        ("b.yaml", CLEAN.replace("8", "08") + "hex:\n"),
        ("b.yaml", CLEAN.replace("8", "8.0").replace("  ", "\u00a0\u00a0")),
        ("b.yaml", f"```yaml\n{CLEAN}```\n"),
        ("b.yaml", f"```{CLEAN}```"),
        ("b.yaml", f"```yaml\n{CLEAN}```\n".replace("\n", "\r\n")),
        ("b.txt", json.dumps(AS_JSON)),
        ("b.JSON", json.dumps(AS_JSON | {"$schema": "x"}, indent="\t").encode("utf-8-sig")),
    ],
)
def test_file_as_people_save_it_reads_like_a_clean_one(folder, name, content):
    assert load(folder, content, name) == rubezh.load_battle(AS_JSON)


@pytest.mark.parametrize("name", ["007", "1e3", "2027-01-02", "No", "5.10", "="])
def test_name_is_kept_as_typed(folder, name):
    assert load(folder, f"red:\n  name: {name}\n  infantry: 1\n{BLUE}").red.name == name


def test_json_with_no_name_to_say_so_may_escape_an_emoji():
    text = json.dumps(AS_JSON | {"blue": {"name": "Bears 🐻", "infantry": 1}})
    assert rubezh.load_battle(Document(text)).blue.name == "Bears 🐻"


def test_anchors_and_merges_work(folder):
    battle = load(folder, "red: &army {infantry: 4}\nblue: {<<: *army, armour: 1}")
    assert (battle.blue.infantry, battle.blue.armour) == (4, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("red:\n  infantery: 1\n" + BLUE, "line 2: red.infantery: unknown key “infantery”. Did"),
        ("red:\n  пехота: 1\n" + BLUE, "Did you mean “infantry”?"),
        ("red:\n  recon: 1\n" + BLUE, "It belongs under red.operations."),
        ("red:\n  infantry: -1\n" + BLUE, "line 2: red.infantry: must be at least 0, not -1."),
        ("red:\n  infantry: 1.5\n" + BLUE, "red.infantry: must be a whole number, not “1.5”."),
        ("red:\n  infantry: 1,5\n" + BLUE, "red.infantry: must be a whole number, not “1,5”."),
        ("red:\n  infantry: 1.000\n" + BLUE, "red.infantry: must be a whole number, not “1.000”."),
        ("red:\n  infantry: true\n" + BLUE, "must be a whole number, not “true”."),
        ("red:\n  infantry: .nan\n" + BLUE, "must be a whole number"),
        ("red:\n  infantry:\n" + BLUE, "line 2: red.infantry: a value is missing."),
        ("red:\n  infantry: 1001\n" + BLUE, "must be at most 1000, not 1001."),
        ("red:\n  infantry: " + "9" * 5000 + "\n" + BLUE, "line 2: red.infantry: must be"),
        ("red: {infantry: 1, command: 4}\n" + BLUE, "red.command: must be at most 3, not 4."),
        ("red: {bombers: 3}\n" + BLUE, "line 1: red: an army needs at least one unit."),
        ("red: {infantry: 1, stance: atack}\n" + BLUE, "Did you mean “attack”?"),
        (BLUE + "red:\n  infantry: 1\n  boost:\n  - armour\n  - armor", "line 6: red.boost[2]: "),
        (BLUE + "red: {infantry: 1}\nrounds: 11", "line 3: rounds: must be at most 10"),
        (BLUE + "red: {infantry: 1}\nluck: scalde", "line 3: luck: unknown value “scalde”. Did"),
        (
            BLUE + "red: {infantry: 1}\nrules: ../b.yaml",
            "line 3: rules: a ruleset file cannot be named",
        ),
        (BLUE + "red: {infantry: 1}\nrules:\n battle: {x: 1}", "line 4: rules.battle.x: unknown"),
        (BLUE, "red: this is required."),
        (BLUE + "red: 5", "line 2: red: must hold keys with values, not “5”."),
        (BLUE + 'red: {infantry: 1, name: "a\\nb"}', "red.name: must be one line"),
        (BLUE + "red: {infantry: 1, name: " + "x" * 81 + "}", "red.name: too long"),
        (
            BLUE + "red:\n  infantry: 1\n  Infantry: 2",
            "line 4: red.infantry: this key is given twice",
        ),
        (
            BLUE + "red:\n  special_forces: 2\n  operations:\n    recon: 1\n"
            "    counter_sabotage: {special_forces: 2}",
            "line 5: red.operations.recon: too many sent on operations (special forces): 3, and the"
            " army has 2. [P3]",
        ),
        (BLUE + "red: {armour: 1, operations: {bombard: {guns: 1}}}", "(artillery): 1, and"),
        (BLUE + "red: {armour: 1, operations: {counter_sabotage: {infantry: 1}}}", "(infantry)"),
        (
            BLUE + "red: {stance: attack, artillery: 1, operations: {bombard: {aim: armour}}}",
            "red.operations.bombard.aim: aimed fire needs intel",
        ),
        ("red: {infantry:3}\n" + BLUE, "line 1: red: put a space after the colon in “infantry:3”"),
        ("battle: {armour: {saves: 2}}", "this is a ruleset, not a battle"),
        ("", "there is nothing here"),
        ("- 1", "this is not a battle"),
        ("red: {infantry: 1\n" + BLUE, "line 1: a bracket or quote is not closed"),
        (BLUE + "red:\n\tinfantry: 1", "line 3: YAML cannot be indented with tabs"),
        (BLUE + "red:\n  armour: 1\n  infantry 1\n  artillery: 1", "line 4: a key needs a colon"),
        (BLUE + "red:\n  name: Army: 5\n", "line 3: broken YAML at column 13"),
        (BLUE + "---\n" + BLUE, "line 2: a second document"),
        (BLUE + "red: !!python/object:os.system {}", "line 2: broken YAML"),
        (CLEAN.encode("cp1251"), "line 2: the text is not in UTF-8"),
        (BLUE + "\x07", "line 2: there is a control character"),
        ("red: " + "[" * 100_000, "line 1: nested too deeply"),
        ("red: &a [*a]", "nested too deeply"),
        (MERGE_BOMB, "too many values"),
        ("#" * 200_001, "too large"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_bad_battle_is_refused_with_its_place_and_cause(folder, content, message):
    text = str(refusal(load, folder, content))
    assert text.startswith("b.yaml")
    assert message in text
    russian = str(refusal(load, folder, content, lang="ru"))
    assert any("а" <= letter <= "я" for letter in russian.replace("пехота", ""))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n\t"red": {"infantry": 1},\n\t"blue": {"armor": 1}\n}', "line 3: blue.armor: unknown"),
        ('{"red": {"infantry": 1},\n}', "broken JSON"),
        (
            '{"red": {"infantry": 1,\n"infantry": 2}}',
            "line 2: red.infantry: this key is given twice",
        ),
        ('{"red": {"infantry": ' + "9" * 5000 + "}}", "red.infantry: must be"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_bad_json_is_refused_with_its_place_and_cause(folder, content, message):
    assert message in str(refusal(load, folder, content, "b.json"))


def test_missing_file_and_folder_are_told_apart(folder):
    assert str(refusal(rubezh.load_battle, "none.yaml")) == "none.yaml: there is no such file."
    assert "this is a folder" in str(refusal(rubezh.load_battle, folder))


def test_dict_that_holds_itself_is_refused():
    data = {}
    data["red"] = data
    assert refusal(rubezh.load_battle, data).problems[0].cause == "too_deep"


def assert_loads_or_is_refused(load, source):
    try:
        assert load(source).to_dict()
    except rubezh.BadInputError as error:
        assert str(error).encode()
        assert all(problem.cause != "invalid" for problem in error.problems)


PIECES = st.sampled_from(
    [*"[]{}:,-?&*!|>'\"%@#\n\t \\", "red", "blue", "1", "*a", "&a", "<<", "!!set", "!!binary",
     "!!bool", "!!omap", "!!pairs", "%YAML 1.3", "---", "\\U99999999", "\\ud800", "~", "true"]
)  # fmt: skip
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.integers(0, len(CLEAN)), st.lists(PIECES, max_size=6), st.booleans())
def test_damaged_text_never_gives_a_traceback(place, pieces, is_json):
    text = json.dumps(AS_JSON) if is_json else CLEAN
    damaged = Document(text[:place] + "".join(pieces) + text[place:], "b", is_json)
    assert_loads_or_is_refused(rubezh.load_battle, damaged)


@settings(max_examples=400)
@given(battles(), st.data(), JUNK)
def test_wrong_value_anywhere_never_gives_a_traceback(battle, data, junk):
    place = battle = battle | {"rules": STANDARD.to_dict()}
    while True:
        key = data.draw(st.sampled_from(list(place)))
        if not (isinstance(place[key], dict) and place[key] and data.draw(st.integers(0, 4))):
            break
        place = place[key]
    place[key] = junk
    assert_loads_or_is_refused(lambda source: rubezh.fight(source, "1"), battle)


@given(battles(), st.text(max_size=20))
def test_saved_battle_reads_back_the_same(battle, name):
    with suppress(rubezh.BadInputError):
        battle = rubezh.load_battle(battle | {"red": battle["red"] | {"name": name}}, "sharp-intel")
    battle = rubezh.load_battle(battle)
    assert rubezh.load_battle(Document(as_yaml(battle.to_dict()))) == battle


def test_loading_leaves_the_callers_data_alone():
    data = WORKED_EXAMPLE | {"rules": {"extends": "sharp-intel"}}
    before = copy.deepcopy(data)
    rubezh.load_battle(data)
    assert data == before


def test_schema_accepts_the_shared_cases_and_rejects_mistakes():
    validator = jsonschema.Draft202012Validator(schema(speaker("en"), "battle"))
    validator.check_schema(validator.schema)
    for case in CASES:
        validator.validate(case["battle"])
    validator.validate(WORKED_EXAMPLE | {"rules": {"battle": {"air": {"bombers": {"support": 4}}}}})
    for red in ({"armor": 1}, {"armour": -1}, {"armour": 1.5}, {"stance": "x"}, {"boost": ["x"]}):
        assert not validator.is_valid(WORKED_EXAMPLE | {"red": red})
    assert not validator.is_valid({"red": {"infantry": 1}})


@pytest.mark.skipif(sys.platform == "win32", reason="it caps memory and time with `resource`")
def test_damaged_files_are_read_or_refused_in_words():
    command = [sys.executable, "fuzz_files.py", "--cases", "40"]
    run = subprocess.run(command, cwd=ROOT / "benchmarks", capture_output=True, text=True)
    assert run.stdout.endswith("faults: 0\n"), run.stdout + run.stderr
