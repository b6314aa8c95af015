"""Starting a campaign from a spreadsheet, exporting its armies, and taking them back."""

import json
from io import BytesIO

import pytest
from python_calamine import load_workbook
from sheet_support import Export, faults, workbook

import rubezh

BLANK = {"name": "Blank", "map": {"rows": ["...", "..~"]}, "sides": [{"id": "red"}, {"id": "blue"}]}


def stands(scenario, sheet):
    manned, _ = rubezh.with_armies(scenario, sheet)
    return [(s.id, army.name.en, army.hex) for s in manned.sides for army in s.armies]


@pytest.mark.parametrize(
    "sheet",
    [
        "Армия;Сторона;Гекс;Пехота\nА;красные;303;1\nБ;Дорн;03.04;1\nВ;Blue;Оскский брод;1",
        "Сторона;Армия;Гекс;Пехота\nДорн;А;303;1\n;Б;304;1\nЛеммет;В;603;1",
        "Красные\nАрмия;Пехота\nА;1\nБ;1\n\nСиние\nВ;1",
        "Армия;Гекс;Пехота\nА;0303;1\nБ;0304;1\nВ;0603;1",
        workbook(Dorn=[["name", "inf"], ["А", 1], ["Б", 1]], Blue=[["name", "inf"], ["В", 1]]),
    ],
    ids=["columns", "merged side", "captions", "owners of hexes", "tabs"],
)
def test_ways_to_give_sides_and_hexes(sheet):
    wanted = [("red", "А", "0303"), ("red", "Б", "0304"), ("blue", "В", "0603")]
    assert stands("first-war", sheet) == wanted


def test_campaign_starts_with_more_armies_than_the_scenario_had(command, folder, wars):
    rows = "".join(f"{name};red;{n}\n" for n, name in enumerate([*"ABCD", "1-я армия"], 1))
    (folder / "a.csv").write_text("Армия;Сторона;Пехота\n" + rows, encoding="cp1251")
    status, _, errors = command("campaign", "new", "first-war", "--armies", "a.csv")
    armies = wars.view(wars.all()[0]["links"]["umpire"])["armies"].values()
    assert (status, len(armies)) == (0, 5 + 2)
    assert "a.csv, cell A6: “1-я армия” has no hex, and is placed in 0303." in errors


def test_tabs_named_for_sides_may_share_armies_names():
    rows = [["name", "infantry"], ["1st", 1]]
    assert len(stands("first-war", workbook(Dorn=rows, Lemmet=rows))) == 2
    assert faults(stands, "first-war", workbook(May=rows, June=rows)) == [("tabs_alike", None)]


def test_a_side_written_once_does_not_run_on_into_another_sides_tab_or_caption():
    header = ["name", "side", "infantry"]
    tabs = workbook(Dorn=[header, ["A", "red", 1]], Lemmet=[header, ["B", "", 1]])
    for sheet in (tabs, "name,side,infantry\nA,red,1\nLemmet\nB,,1"):
        assert [each[:2] for each in stands("first-war", sheet)] == [("red", "A"), ("blue", "B")]
    assert stands("first-war", "name,side,infantry\nA,red,1\nReserves\nB,,1")[1][:2] == ("red", "B")


def test_a_sheet_with_neither_sides_nor_hexes_is_asked_for_both_at_once():
    assert faults(stands, BLANK, "name,infantry\nA,1") == [("sheet_without_places", "A2")]


def test_nameless_sides_take_the_sheets_names():
    sheet = "name,side,hex,infantry,arrives\nA,Север,101,1,\nB,Юг,301,1,2"
    north, south = rubezh.with_armies(BLANK, sheet)[0].sides
    assert (north.name.en, south.name.en, south.armies[0].turn) == ("Север", "Юг", 2)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("B,blu,301,1", ("unknown_side", "B3")),
        ("B,,301,1\nC,red,201,1", ("army_without_side", "B3")),
        ("B,blue,909,1", ("no_such_hex", "C3")),
        ("B,blue,302,1", ("impassable_hex", "C3")),
        ("B,blue,101,1", ("hex_taken", "C3")),
        ("B,blue,,1", ("army_without_hex", "C3")),
    ],
)
def test_fault_of_a_starting_army_names_its_cell(row, fault):
    assert fault in faults(stands, BLANK, f"name,side,hex,infantry\nA,red,101,1\n{row}")


class War:
    def __init__(self, wars, scenario="first-war"):
        self.wars, self.links = wars, wars.create({"scenario": scenario})["links"]
        self.umpire = self.links["umpire"]

    def export(self, seat="umpire"):
        return Export(self.wars.export_armies(self.links[seat], "csv"))

    def act(self, do, **wish):
        turn = self.wars.view(self.umpire)["turn"]
        self.wars.act(self.umpire, {"do": do, "turn": turn, "reason": "Fate"} | wish)

    def compare(self, sheet):
        return self.wars.compare_armies(self.umpire, sheet.text)

    def update(self, sheet, check=None):
        return self.wars.update_armies(self.umpire, sheet.text, "The levy", check)

    def changes(self, sheet):
        return [change["text"] for change in self.compare(sheet)["changes"]]


@pytest.fixture
def war(wars):
    return War(wars)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_unchanged_export_has_no_differences_whatever_the_names(war, format, lang):
    names = ["=1+1", "'=2", "007", "Итого", 'a;b,"c"', "@x", "two  spaces", "1-2", '="q"', "Нет"]
    hexes = [f"0{column}0{row}" for column in (1, 2) for row in range(1, 6)]
    edits = [{"name": name, "hex": label} for name, label in zip(names, hexes, strict=True)]
    war.act("edit", edits=[{"do": "add", "side": "red", "infantry": 1} | each for each in edits])
    sheet = war.wars.export_armies(war.umpire, format, lang=lang)
    found = war.wars.update_armies(war.umpire, sheet, "")
    assert (found["changes"], found["warnings"], found["notes"]) == ([], [], [])
    if format == "xlsx":
        rows = load_workbook(BytesIO(sheet)).get_sheet_by_index(0, load_merged_cells=False)
        assert [row[:3:2] for row in rows.to_python()[1:4:2]] == [["=1+1", "0101"], ["007", "0103"]]
    elif lang == "ru":
        assert sheet.startswith("\ufeffНазвание;Владелец;Гекс;Пехота;".encode())
        assert '\r\n\'=1+1;Дорн;"=""0101""";1;'.encode() in sheet


def test_edited_sheet_is_shown_then_logged_and_counts_once(war):
    sheet = war.export()
    sheet["1st Army"].update({"Infantry": 10, "Hex": 804, "Name": "Guards"})
    sheet["2nd Army"]["Owner"] = "blue"
    sheet.rows.remove(sheet["Garrison"])
    sheet.rows.append({"Name": "Levy", "Owner": "Дорн", "Hex": "101", "Armour": 2})
    before = war.export().rows
    assert war.changes(sheet) == [
        "Garrison (Lemmet): taken off the map, from 0804",
        "1st Army (Dorn): name “1st Army” → “Guards”, hex 0303 → 0804, infantry 8 → 10",
        "2nd Army (Dorn): owner Dorn → Lemmet",
        "Levy (Dorn): new, in 0101: armour 2",
    ]
    assert war.export().rows == before
    assert war.update(sheet)["taken"]
    assert war.export()["Guards"]["Army id"] == "red-1"
    assert war.changes(sheet) == []
    war.act("publish")
    said = "infantry 10, moved from 0303, formerly “1st Army”. Reason: The levy"
    assert said in war.wars.report(war.links["red"], format="text")


def test_armies_change_places_and_no_other_hex_changes_hands(war):
    sheet, owners = war.export(), war.wars.view(war.umpire)["owners"]
    sheet["1st Army"]["Hex"], sheet["2nd Army"]["Hex"] = "0304", "0303"
    war.update(sheet)
    assert [row["Name"] for row in war.export().rows[:2]] == ["2nd Army", "1st Army"]
    assert war.wars.view(war.umpire)["owners"] == owners


def test_old_sheet_undoes_nothing(war):
    sheet = war.export()
    war.act("orders", orders=[{"army": "red-1", "do": "move", "to": "0402"}])
    war.act("publish")
    raised = {"do": "add", "side": "red", "name": "New", "hex": "0101", "infantry": 1}
    war.act("edit", edits=[raised, {"do": "remove", "army": "Garrison"}])
    assert war.changes(sheet) == []
    sheet["1st Army"]["Armour"] = 5
    assert war.changes(sheet) == ["1st Army (Dorn): armour 3 → 5"]
    assert "in turn 1" in war.compare(sheet)["warnings"][0]
    sheet["1st Army"]["Hex"], sheet["Garrison"]["Armour"] = "0202", 9
    assert faults(war.update, sheet) == [("changed_since", "C2"), ("army_gone_since", "A5")]


def test_sheet_without_a_stamp_warns_and_removes_nothing(war):
    sheet = war.export().without("Export", "Army id", "Owner", "Artillery")
    sheet.rows = [sheet["Garrison"] | {"Infantry": 1}]
    assert war.changes(sheet) == ["Garrison (Lemmet): infantry 10 → 1"]
    assert "would undo" in war.compare(sheet)["warnings"][0]


def test_zeros_remove_an_army_only_if_nothing_is_left(war):
    sheet = war.export().without("Infantry")
    sheet["Ford guard"]["Artillery"] = 0
    assert war.changes(sheet) == ["Ford guard (Lemmet): artillery 1 → 0"]
    sheet = war.export()
    sheet["Ford guard"].update(Artillery=0, Infantry="")
    assert war.changes(sheet) == ["Ford guard (Lemmet): taken off the map, from 0603"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"Hex": "0303"}, ("hex_taken", "C5")),
        ({"Hex": "0601"}, ("impassable_hex", "C5")),
        ({"Name": "Ford guard"}, ("name_taken", "A5")),
        ({"Owner": "Lemet"}, ("unknown_side", "B5")),
        ({"Command": 7}, ("too_large", "N5")),
        ({"Army id": "blue-9"}, ("unknown_army_id", "O5")),
        ({"Army id": "red-1"}, ("army_twice", "O5")),
        ({"Army id": "", "Name": "New", "Hex": ""}, ("new_army_incomplete", "C5")),
        ({"Export": "T1/umpire/a"}, ("exports_mixed", "P5")),
    ],
)
def test_sheet_with_a_fault_changes_nothing(war, change, fault):
    sheet = war.export()
    sheet["1st Army"]["Infantry"] = 1
    sheet["Garrison"].update(change)
    assert faults(war.update, sheet) == [fault]
    assert war.export()["1st Army"]["Infantry"] == "8"


def test_changes_need_a_reason_the_same_campaign_and_the_differences_shown(war, wars):
    sheet = war.export()
    sheet["Garrison"]["Infantry"] = 1
    assert faults(wars.update_armies, war.umpire, sheet.text, "")[0][0] == "needs_reason"
    assert faults(War(wars).compare, sheet) == [("export_unknown", "P2")]
    check = war.compare(sheet)["check"]
    sheet["Garrison"]["Infantry"] = 2
    assert faults(war.update, sheet, check) == [("differences_moved", None)]


def test_side_exports_only_what_it_knows(war, wars):
    sheet = war.export("red")
    assert [row["Owner"] for row in sheet.rows] == ["Dorn", "Dorn"]
    war.act("edit", edits=[{"do": "change", "army": "Garrison", "infantry": 20}])
    assert war.export("red").rows == sheet.rows
    assert faults(wars.export_armies, war.links["red"], "csv", "blue")[0][0] == "unknown_choice"
    assert faults(wars.compare_armies, war.links["red"], sheet.text)[0][0] == "umpire_only"
    assert war.changes(sheet) == []


def test_commands_show_before_they_change(war, command, folder):
    assert command("campaign", "armies", "--output", "a.csv")[0] == 0
    assert command("campaign", "armies", "--output", "a.csv")[0] == 2
    sheet = Export((folder / "a.csv").read_bytes())
    sheet["Garrison"]["Infantry"] = 1
    (folder / "a.csv").write_text(sheet.text, encoding="utf-16")
    check = json.loads(command("campaign", "update", "a.csv", "--format", "json")[1])["check"]
    assert war.export()["Garrison"]["Infantry"] == "10"
    assert command("campaign", "update", "a.csv", "--reason", "Plague", "--check", check)[0] == 0
    assert war.export()["Garrison"]["Infantry"] == "1"


def test_a_known_army_with_only_its_name_is_noted_as_left_out(war):
    found = war.wars.compare_armies(war.umpire, "Name;Infantry\nGarrison;—\n1st Army;2")
    assert len(found["changes"]) == 1
    assert found["notes"] == ["cell A2: “Garrison” has no units, and is not read as an army."]
