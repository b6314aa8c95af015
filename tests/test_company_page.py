"""The company builder, in a browser."""

from playwright.sync_api import expect

from rubezh.files.companies import company_from, read_company

PHONE = {"viewport": {"width": 390, "height": 844}}


def field(page, path):
    return page.locator(f'[data-key][data-path="{path}"]')


def press(page, path, action):
    page.locator(f'[data-path="{path}"] [data-do={action}]:visible').first.click()


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return read_company(download.value.path())


def test_a_visitor_builds_a_company_on_a_phone_and_prints_it(visit):
    page, name = visit("company", **PHONE), "<b>" + "Я" * 77
    page.select_option("#source", "empty")
    field(page, "name").fill(name)
    field(page, "skill").select_option("veteran")
    press(page, "commander", "add")
    field(page, "platoons.0.name").fill("Scouts")
    press(page, "platoons.0.teams.0", "more")
    page.click('[data-path="platoons.0.teams.0"] summary')
    field(page, "platoons.0.teams.0.range").fill("10,4")
    press(page, "platoons.0", "copy")
    field(page, "platoons.1.name").fill("Levy")
    field(page, "platoons.1.skill").select_option("unknown")
    press(page, "platoons.1", "split")
    field(page, "platoons.1.parts.1.teams.0.type").select_option("light_tank")
    field(page, "platoons.0.mounted_assault").check()
    press(page, "platoons.1", "up")
    page.get_by_label("Centimetres").check()

    scouts = [{"type": "rifles", "count": 2, "range": 10.4}]
    parts = [{"skill": "unknown", "teams": scouts}, {"teams": ["light_tank"]}]
    platoons = [
        {"name": "Levy", "parts": parts},
        {"name": "Scouts", "teams": scouts, "mounted_assault": True},
    ]
    built = {"name": name, "skill": "veteran", "commander": "officer", "platoons": platoons}
    assert downloaded(page) == company_from(built)
    expect(page.locator("#store")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
    page.click("#print")
    expect(page).to_have_title("printed")
    page.emulate_media(media="print")
    printed = page.inner_text("body")
    assert printed.startswith(name)
    assert "range 26 cm, rate 2, punch 2" in printed
    assert "Multi-part platoons" in printed
    expect(page.locator(".boxes i")).to_have_count(6)


def test_a_mistake_is_named_at_its_place_and_nothing_typed_is_lost(visit):
    page = visit("company")
    field(page, "platoons.1.teams.0.count").fill("many")
    beside = page.locator('[data-path="platoons.1.teams.0"] .problems')
    expect(beside).to_have_text("Must be a whole number, not “many”.")
    expect(page.locator("#problems")).to_contain_text("Platoon 2 › Team 1 › How many")
    page.click("#print")
    expect(field(page, "platoons.1.teams.0.count")).to_be_focused()

    page.click(".language")
    expect(beside).to_contain_text("цел")
    expect(field(page, "platoons.1.teams.0.count")).to_have_value("many")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.select_option("#source", "shipped:tank")
    press(page, "platoons.1", "remove")
    expect(page.locator("#problems li")).to_have_count(0)
    page.click("#undo")
    expect(field(page, "platoons.1.teams.0.count")).to_have_value("many")


def test_the_host_opens_a_file_and_keeps_it_in_the_library(visit, serving, client, tmp_path):
    def saved():
        answer = client.get("/api/library", headers={"authorization": f"Bearer {serving.key}"})
        return answer.json()["companies"].get("../Guards")

    def open_file(team):
        file = tmp_path / "guards.yaml"
        file.write_text(f"name: ../Guards\nplatoons:\n  - teams: [{team}]\n", encoding="utf-8")
        with page.expect_file_chooser() as chooser:
            page.click("#open")
        chooser.value.set_files(file)

    def answer(button, agree):
        with page.expect_event("dialog") as asked:
            page.evaluate("id => setTimeout(() => document.getElementById(id).click())", button)
        assert "../Guards" in asked.value.message
        asked.value.accept() if agree else asked.value.dismiss()

    page = visit(serving.host_link)
    page.get_by_role("link", name="Companies").click()
    open_file("riflez")
    expect(page.locator("#file-problems")).to_contain_text("guards.yaml, line 3")
    open_file("rifles")
    expect(page.locator("#roster h2")).to_have_text("../Guards")
    page.click("#store")
    expect(page.locator("#source")).to_have_value("saved:../Guards")

    field(page, "skill").select_option("veteran")
    answer("store", agree=False)
    answer("discard", agree=False)
    assert saved() == {"name": "../Guards", "platoons": [{"teams": ["rifles"]}]}
    answer("store", agree=True)
    expect(page.locator("#source")).to_have_value("saved:../Guards")
    assert saved()["skill"] == "veteran"
    answer("discard", agree=True)
    expect(page.locator("#discard")).to_be_hidden()
    assert saved() is None
