"""Reading spreadsheets of armies."""

import csv
import json
import random
from contextlib import suppress
from io import BytesIO, StringIO
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from sheet_support import SAMPLES, faults, workbook

import rubezh
from rubezh import load_armies
from rubezh.files.sheet_words import NUMBERS, key_of
from rubezh.present.language import speaker
from rubezh.present.sheet_words import title

CLEAN = (SAMPLES / "clean.csv").read_text(encoding="utf-8")
RUSSIAN = (SAMPLES / "russian-excel.csv").read_text(encoding="cp1251")
HEADER, *ROWS = csv.reader(StringIO(CLEAN))
ARMIES = [
    {key: int(text) if text.isdigit() else text for key, text in zip(HEADER, row, strict=True)}
    for row in ROWS
]
TOTALS = ["18", "5", "4", "1", "4", "4", ""]


def pasted(*rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def armies(source, **options):
    return load_armies(source, **options).to_dict()["armies"]


def repacked(name, part, change):
    file = BytesIO()
    with ZipFile(SAMPLES / name) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == part else old.read(each))
    return file.getvalue()


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_every_sample_gives_the_clean_armies(sample, command):
    status, printed, _ = command("armies", sample, "--format", "json")
    assert (status, json.loads(printed)) == (0, {"armies": ARMIES})


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251", "cp866", "mac-cyrillic"]
)
def test_encodings(encoding):
    assert armies(CLEAN.encode(encoding)) == armies(RUSSIAN.encode(encoding)) == ARMIES


def test_encoding_can_be_named():
    assert armies(RUSSIAN.encode("koi8-r"), encoding="koi8-r") == ARMIES
    assert faults(load_armies, b"name,infantry", encoding="zip") == [("sheet_encoding", None)]


SAME_SHEET = {
    "pasted": pasted(HEADER, *ROWS),
    "sep line": "sep=;\r\n" + RUSSIAN,
    "old Mac lines": RUSSIAN.replace("\n", "\r") + "\n",
    "commas everywhere": "Армии, ход 3, весна, север, юг\n\n"
    + RUSSIAN.replace("Пехота", "Пехота, шт.").replace("Арта", "Арта, ед.").replace(";8", ";8,0"),
    "abbreviated": pasted(["Имя", "ПЕХ.", "Брон.", "арт", "Тяж. ПВО", "СпН", "Инж", "Ком."], *ROWS),
    "two languages": CLEAN.replace("infantry", "Пехота (Infantry)").replace("armour", "# of tanks"),
    "typed numbers": CLEAN.replace(",0", ",—").replace(",8", ", 8.0 ").replace(",7", ",7E+00"),
    "indented": pasted([], *(["", row[0], "", *row[1:]] for row in [HEADER, *ROWS])),
    "numbered": pasted(["", *HEADER], *([str(n), *row] for n, row in enumerate(ROWS, 1))),
    "notes": pasted([*HEADER, "Итого", "Генерал"], *([*row, "9", "Иванов"] for row in ROWS)),
    "totals": pasted(HEADER, *ROWS, ["Итого по фронту:", "99"], ["Total", *TOTALS]),
    "bare totals": pasted(HEADER, *ROWS, ["", *TOTALS], ["* without reserves"]),
    "header again": pasted(HEADER, ROWS[0], ["Синие"], *(r[::-1] for r in [HEADER, *ROWS[1:]])),
    "two header rows": pasted(["Армия", "Войска", *[""] * 5, "Ком."], ["", *HEADER[1:7]], *ROWS),
    "odd name header": pasted(["Кто", *HEADER[1:]], *ROWS),
    "in columns": pasted(
        ["Ход 3"], *zip(["", *HEADER[1:]], *ROWS, ["Всего", *TOTALS], strict=True)
    ),
    "Markdown": "".join(f"| {' | '.join(row)} |\n" for row in [HEADER, [":--"] * 8, *ROWS]),
}


@pytest.mark.parametrize("form", SAME_SHEET)
def test_the_same_sheet_in_another_form(form):
    assert armies(SAME_SHEET[form]) == ARMIES


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("name,infantry,armuor\nA,1,2", ("misspelt_column", "C1")),
        ("name,infantry,armuor\nA,1,", ("misspelt_column", "C1")),
        ("name,infantry,artilery\nA,1,some", ("misspelt_column", "C1")),
        ("name,infantri\nA,1", ("misspelt_column", "B1")),
        ("name,infantry,arm\nA,1,2", ("misspelt_column", "C1")),
        ("Армия;Пехота;Кавалерия\nА;1;2 шт", ("unknown_column", "C1")),
        ("name,A,B\ninfantry,1,2\narmuor,1,2\nintel,0,0", ("misspelt_column", "A3")),
        ("name,infantry,air\nA,1,2", ("unknown_column", "C1")),
        ("name,tanks,armour\nA,1,2", ("repeated_column", "C1")),
        ("name,infantry\nA,1,2", ("column_without_header", "C2")),
        ("name,infantry\nA,8¹", ("not_whole", "B2")),
        ("name,infantry\nA,1.000", ("not_whole", "B2")),
        ("sep=;\nname;infantry\n\nA;2,5", ("not_whole", "B3")),
        ("name,infantry,armour\nA,1,-2", ("too_small", "C2")),
        ("name,infantry\nA,1001", ("too_large", "B2")),
        ("name,infantry,command\nA,1,9", ("too_large", "C2")),
        ("name,infantry,bombers\nA,0,2", ("no_units", "A2")),
        ("name,infantry\nA,1\n,1", ("army_without_name", "A3")),
        ("Армия;Пехота;Самолёты\nА;8;2 эскадрильи", ("unknown_column", "C1")),
        ("name,infantry,boost\nA,1,horses", ("unknown_choice", "C2")),
        ('name,infantry,notes\nA,1,"open\nB,2,', ("sheet_quotes", None)),
        ("name,infantry\n", ("sheet_no_armies", None)),
        ("A,1,2\nB,3,4", ("sheet_no_header", None)),
    ],
)
def test_a_doubt_is_refused_with_its_cell(text, fault):
    assert faults(load_armies, text) == [fault]


def test_misspelt_arm_is_explained_in_the_users_language(command, folder):
    (folder / "a.csv").write_text(RUSSIAN.replace("Пехота", "Пихота"), encoding="cp1251")
    status, printed, errors = command("armies", "a.csv", "--lang", "ru")
    assert (status, printed) == (2, "")
    assert errors.startswith("a.csv, ячейка B1: незнакомый столбец «Пихота». Может быть, «пехота»?")


def test_what_is_left_out_is_told():
    read = load_armies("Z,4\nname,infantry,# gold,general\nA,1,5,Ney\nB,0,5,\nTotal,1\n")
    assert [note.partition(":")[0] for note in read.notes] == [
        "cell A1", "cell C2", "cell D2", "cell A4", "cell A5",
    ]  # fmt: skip
    assert armies("name,infantry,Gold\nA,1,5", ignore=["gold"]) == read.to_dict()["armies"]


def test_letters_saved_as_two_signs_are_read_as_one():
    text = "Армия;Многоцелевой;Пехота\nЁлки;1;2"
    assert armies(normalize("NFD", text)) == armies(text)


def test_army_may_be_called_total_something():
    assert len(armies("name,infantry\nA,1\nTotal War,5\nTotal north,6")) == 2


def test_army_fights_as_read_and_its_place_is_kept_apart():
    read = load_armies(
        "Армия;Сторона;Гекс;Пехота;Танки;Бомберы;Порядок потерь;Стойка\nА;Юг;712;3;1;2;танки;атака"
    ).to_dict()
    red = rubezh.load_battle({"red": read["armies"][0], "blue": ARMIES[0]}).red
    assert (red.bombers, red.loss_order, red.stance) == (2, ("armour",), "attack")
    assert read["places"] == [{"id": "", "side": "Юг", "hex": "0712"}]


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_header_that_we_write_is_read(lang):
    keys = [*NUMBERS, "name", "side", "hex", "id", "stamp"]
    assert [key_of(title(speaker(lang), key)) for key in keys] == keys


def test_tabs():
    tabs = {"About": [["Read me"]], "A": [HEADER, ROWS[0]], "B": [HEADER, *ROWS[1:]]}
    read = load_armies(workbook(hidden=["Old"], **tabs, Old=[HEADER, *ROWS]))
    assert (read.to_dict()["armies"], len(read.notes)) == (ARMIES, 2)
    turns = workbook(One=[HEADER, ROWS[0]], Two=[HEADER, *ROWS])
    assert faults(load_armies, turns) == [("tabs_alike", None)]
    assert armies(turns, tab="two") == ARMIES
    assert faults(load_armies, turns, tab="Three") == [("no_such_tab", None)]
    wrong = workbook(A=[HEADER, ROWS[0]], B=[[], ["", *HEADER], ["", "X", True]])
    assert faults(load_armies, wrong) == [("not_whole", "B!C3")]


def zip_bomb():
    return repacked("calc.ods", "mimetype", lambda _: bytes(50_000_001))


def far_cell(address):
    row = f'<row r="{address.lstrip("ADFX")}"><c r="{address}"><v>1</v></c></row></sheetData>'
    part = "xl/worksheets/sheet1.xml"
    return repacked("with-title.xlsx", part, lambda xml: xml.replace(b"</sheetData>", row.encode()))


def repeated_cells(rows):
    row = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value="1"'
        ' office:value-type="float" table:number-columns-repeated="1000"/></table:table-row>'
    )
    start = b"<table:table-row>"
    return repacked("calc.ods", "content.xml", lambda x: x.replace(start, row.encode() + start, 1))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" " * 5_000_001, "file_too_large"),
        (zip_bomb, "sheet_unpacks_too_large"),
        (lambda: far_cell("XFD1048576"), "sheet_range"),
        (lambda: far_cell("AA100000"), "sheet_range"),
        (lambda: repeated_cells(200), "sheet_too_many_cells"),
        (lambda: (SAMPLES / "with-title.xlsx").read_bytes()[:3000], "sheet_unreadable"),
        (lambda: bytes(range(256)) * 4, "not_a_sheet"),
        (lambda: CLEAN + "x," * 100_001, "sheet_too_many_cells"),
        (lambda: CLEAN + "x\n" * 10_001, "sheet_too_many_rows"),
        (lambda: CLEAN + "x,1\n" * 2001, "sheet_too_many_armies"),
        (lambda: "name,infantry" + ",x" * 101 + "\nA,1", "sheet_too_many_columns"),
    ],
)  # fmt: skip
def test_limits(make, cause):
    assert faults(load_armies, make()) == [(cause, None)]


def test_range_too_large_for_memory_ends_only_the_readers_process():
    pytest.importorskip("resource")
    assert faults(load_armies, repeated_cells(90_000))[0][0] in ("sheet_unreadable", "sheet_range")


def damaged(content, dice):
    content = bytearray(content)
    scraps = [
        b"",
        b'"',
        b"\n",
        b";",
        b"\t",
        b",",
        b"-",
        b"9" * 30,
        b"\0",
        b"Total",
        b"hex",
        b"\xff",
    ]
    for _ in range(dice.randint(1, 5)):
        at = dice.randrange(len(content))
        content[at : at + dice.randint(0, 6)] = dice.choice(scraps)
    return bytes(content)


def test_damaged_sheets_are_read_or_refused():
    dice, read = random.Random(1), 0
    texts = [damaged(text.encode(), dice) for text in SAME_SHEET.values() for _ in range(25)]
    books = [damaged((SAMPLES / "old-excel.xls").read_bytes(), dice) for _ in range(5)]
    books += [repacked("calc.ods", "content.xml", lambda x: damaged(x, dice)) for _ in range(5)]
    for content in texts + books:
        with suppress(rubezh.BadInputError):
            read += bool(json.dumps(armies(content, lang="ru")))
    assert 0 < read < len(texts)
