"""The lab's page, as a designer uses it."""

from math import inf

import pytest
from PIL import Image
from playwright.sync_api import expect

import rubezh
from rubezh.web import lab_views
from rubezh.web.form import Form
from rubezh.web.lab_runs import Visit

LAB = rubezh.Lab(processes=1)
PATIENCE = 180_000


def finds(page, text):
    expect(page.locator(".found")).to_contain_text(text, timeout=PATIENCE)


def downloaded(page, control):
    with page.expect_download(timeout=PATIENCE) as download:
        control.click(timeout=PATIENCE)
    return download.value.path()


def test_designer_types_a_table_finds_an_overpriced_arm_and_saves_a_chart(visit):
    page = visit("lab?sizes=10&grounds=plain")
    page.get_by_label("Command 0", exact=True).fill("2d6-")
    expect(page.locator(".field-problem")).to_contain_text("not a line", timeout=PATIENCE)
    page.get_by_label("Command 0", exact=True).fill("2d6-7")
    finds(page, LAB.luck(table=["2d6-7"]).sentence)
    page.get_by_role("radio", name="Luck").press("ArrowRight")
    finds(page, "overpriced in one use (in attack, plain): engineers")
    chart = downloaded(page, page.locator("figure").first.get_by_role("button", name="PNG"))
    assert Image.open(chart).format == "PNG"
    expect(page.locator("figure img").first).to_have_js_property(
        "naturalWidth", 952, timeout=PATIENCE
    )
    page.wait_for_url("**study=worth**")
    page.reload()
    expect(page.get_by_label("Command 0", exact=True)).to_have_value("2d6-7")


def test_a_changed_number_is_compared_saved_and_played(visit, serving):
    page = visit(serving.host_link)
    page.get_by_role("link", name="Test the rules in the lab").click()
    page.get_by_role("radio", name="Before and after").check()
    page.get_by_role("button", name="Idle guns reply").click()
    finds(page, "one gun firing back")
    saved = downloaded(page, page.get_by_role("button", name="Save the ruleset"))
    changes = {"battle": {"counter_battery": {"idle_guns_reply": True}}}
    assert rubezh.load_rules(saved).changes() == changes
    page.get_by_role("button", name="Start a campaign with it").click()
    expect(page.locator("p#rules")).to_contain_text("idle_guns_reply", timeout=PATIENCE)
    expect(page.locator("[data-side]").first).to_be_visible(timeout=PATIENCE)
    # Only looked at, so that the shared server is left without a game.
    page.route("**/api/campaigns*", lambda route: route.abort())
    with page.expect_request("**/api/campaigns*") as request:
        page.get_by_role("button", name="Start the campaign").click()
    assert request.value.post_data_json["rules"] == changes


def test_a_table_game_takes_the_labs_rules(visit):
    page = visit("lab?study=sweep&changes=table:+{fire:+{concealed:+2}}")
    page.get_by_role("button", name="Start a table game with it").click()
    expect(page.locator("p#rules")).to_contain_text("concealed = 2", timeout=PATIENCE)


def test_a_phone_in_russian_is_told_the_command_for_a_large_sweep(visit):
    address = "lab?study=sweep&values.0=1..1000&vary.1=blue.infantry&values.1=1..1000"
    page = visit(address, locale="ru", viewport={"width": 390, "height": 844})
    expect(page.locator("#problems")).to_contain_text("1000000", timeout=PATIENCE)
    expect(page.locator("#command pre")).to_contain_text(
        "rubezh lab sweep --vary red.infantry=1..1000"
    )
    page.locator('[id="values.0"]').fill("1..2")
    finds(page, "шанс продвинуться")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize(
    "study", ["study=sweep&values.0=1..999&vary.1=hex.size&values.1=1..3", "study=best&budget=20"]
)
def test_a_long_study_comes_in_slices_with_the_same_answer(study, tmp_path, monkeypatch):
    form, visitor = (
        Form.parse(f"{study}&red.infantry=1&blue.armour=1".encode()),
        Visit("en", tmp_path),
    )
    monkeypatch.setattr(lab_views, "SLICE_SECONDS", inf)
    whole = lab_views.study_panel(form, visitor._replace(home=tmp_path / "other"))
    monkeypatch.setattr(lab_views, "SLICE_SECONDS", -1)
    steps = [0]
    while "progress" in (answer := lab_views.study_panel(form, visitor)):
        assert answer["progress"][0] > steps[-1]
        steps.append(answer["progress"][0])
    assert len(steps) > 2 and answer["html"] == whole["html"]


def test_a_mistyped_rule_number_can_be_corrected(visit):
    page = visit("lab?study=sweep&values.0=1..2&battle.artillery.effect=2,5")
    expect(page.locator(".field-problem")).to_contain_text("whole number", timeout=PATIENCE)
    field = page.locator('[id="battle.artillery.effect"]')
    assert field.bounding_box()["width"] > 30
    field.fill("3")
    expect(page.locator("#findings")).to_contain_text("effect = 3", timeout=PATIENCE)


def test_another_study_does_not_show_the_last_ones_findings(visit):
    page = visit("lab?study=sweep&values.0=1..2")
    finds(page, "chance to advance")
    page.route("**/panel/lab?*", lambda route: None)  # never answered
    page.get_by_role("radio", name="Before and after").check()
    expect(page.locator("#findings")).to_be_empty()
    expect(page.locator("#glance")).to_be_empty()
