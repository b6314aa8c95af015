"""Spreadsheets through a real server, and in a browser."""

import pytest
from playwright.sync_api import expect
from sheet_support import SAMPLES, Export, workbook
from test_campaign_page import PHONE, bearing
from test_editor_page import spot

import rubezh

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def links(client, serving):
    answer = client.post(
        "api/campaigns", json={"scenario": "first-war"}, headers=bearing(serving.key)
    )
    return answer.json()["links"]


def give(page, content, name="armies.xlsx"):
    page.set_input_files("#spreadsheet-file", {"name": name, "mimeType": "", "buffer": content})


def test_json_reads_the_body_and_never_a_path(client):
    sample = SAMPLES / "with-title.xlsx"
    answer = client.post("api/armies?lang=ru", content=sample.read_bytes()).json()
    assert answer["armies"] == rubezh.load_armies(sample).to_dict()["armies"]
    assert answer["notes"] == ["ячейка A8: это итог, и он не считается армией."]
    refused = client.post("api/armies", params={"name": str(sample)}, content=str(sample))
    assert (refused.status_code, refused.json()["problems"][0]["cause"]) == (422, "sheet_no_header")


def test_json_takes_a_sheet_only_from_the_umpire(client, links):
    umpire, route = bearing(links["umpire"]), "api/campaign/armies"
    sheet = Export(client.get(f"{route}?format=csv", headers=umpire).content)
    sheet["Garrison"]["Infantry"] = 1
    assert client.get(route, headers=bearing("x")).status_code == 403
    for path in (route, f"{route}/compare"):
        assert (
            client.post(path, content=sheet.text, headers=bearing(links["red"])).status_code == 403
        )
    check = client.post(f"{route}/compare", content=sheet.text, headers=umpire).json()["check"]
    answers = [
        client.post(
            route, params={"reason": "Plague", "check": check}, content=sheet.text, headers=umpire
        )
        for _ in range(2)
    ]
    assert [answer.status_code for answer in answers] == [200, 409]


def test_battle_takes_both_sides_from_pasted_cells(visit):
    page = visit("battle?lang=ru", **PHONE)
    page.click("#red [data-spreadsheet]")
    cells = f"Армия\tПехота\tЗолото\tПорядок потерь\n{MARKUP}\t12\t5\tпехота\nЮг\t3\t1"
    page.fill("#spreadsheet-cells", cells)
    expect(page.locator("#spreadsheet-answer .problems")).to_contain_text("ячейка C1")
    page.click("[data-ignore]")
    page.click(f"#spreadsheet-answer button:has-text('{MARKUP}')")
    page.click("#blue [data-spreadsheet]")
    page.click("#spreadsheet-answer button:has-text('Юг')")
    expect(page.locator("[name='red.name']")).to_have_value(MARKUP)
    expect(page.locator("[name='red.armour']")).to_have_value("")
    expect(page.locator("#red .chips").first).to_have_text("1. пехота")
    expect(page.locator("[data-power]")).to_have_text(["12", "3"])


def test_editor_places_a_sheet_by_clicks_and_plays_it(visit):
    page = visit("editor", viewport={"width": 1200, "height": 800})
    counters = page.locator("#pieces .counter")
    expect(counters).to_have_count(5)
    page.click("label:has([name=tool][value=hex])")
    page.click("[data-spreadsheet]")
    give(page, (SAMPLES / "russian-excel.csv").read_bytes())
    page.click("#spreadsheet-answer .primary")
    expect(page.locator("#placing")).to_contain_text("5-я армия")
    page.mouse.click(*spot(page, "0202"))
    page.mouse.click(*spot(page, "0101"))
    page.click("[data-do=undo]")
    page.reload()
    expect(page.locator("#placing")).to_contain_text("Гарнизон, север")
    page.select_option("#placing select", "1")
    page.mouse.click(*spot(page, "0802"))
    page.click("[data-drop='1']")
    expect(page.locator("#placing")).to_be_hidden()
    expect(page.locator("#roll option")).to_contain_text(["5-я армия · 0202", "север · 0802"])
    expect(counters).to_have_count(2)

    page.click("[data-spreadsheet]")
    rows = [
        ["name", "side", "hex", "infantry"],
        *([f"A{n}", "Dorn", 100 + n, 1] for n in range(1, 7)),
    ]
    give(page, workbook(One=rows[:-1], Two=rows))
    page.click("[data-tab=Two]")
    page.click("#spreadsheet-answer .primary")
    expect(counters).to_have_count(6 + 1)
    page.click("[data-do=play]")
    page.wait_for_url("**/new-war*")


def test_umpire_saves_the_armies_and_takes_them_back(visit, links):
    page = visit(f"war#{links['umpire']}")
    page.click("#army-sheet summary")
    with page.expect_download() as saved:
        page.click("[data-export=csv]")
    sheet = Export(saved.value.path().read_bytes())
    page.click("[data-spreadsheet]")
    give(page, sheet.text.encode())
    expect(page.locator("#spreadsheet-answer")).to_have_text("The sheet changes nothing.")
    sheet["Garrison"]["Name"] = MARKUP
    sheet.rows.remove(sheet["Ford guard"])
    give(page, sheet.text.encode())
    expect(page.locator("[data-change]")).to_contain_text(["taken off the map", f"→ “{MARKUP}”"])
    page.fill("#spreadsheet [name=reason]", "Plague")
    page.click("#spreadsheet-answer .primary")
    expect(page.locator("#spreadsheet")).to_be_hidden()
    expect(page.locator("#layers [data-army]")).to_have_count(3)
    expect(page.locator("#side")).to_contain_text("Reason: Plague")
