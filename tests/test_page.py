import re

import pytest
from playwright.sync_api import expect
from support import WORKED_EXAMPLE

import rubezh
from rubezh.present.language import speaker

PHONE = {"width": 390, "height": 844}


def field(page, name):
    return page.locator(f'[id="{name}"]')


def clipboard(page):
    expect(page.locator("#toast")).not_to_be_empty()
    return page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")


def expect_odds_of(page, battle, rules=None, lang="en"):
    chance = speaker(lang).percent(rubezh.odds(battle, rules).red.advance)
    expect(page.locator(".headline.red b")).to_have_text(chance)


def with_red(**changes):
    return WORKED_EXAMPLE | {"red": WORKED_EXAMPLE["red"] | changes}


def test_game_master_types_the_worked_example_rolls_it_and_copies_a_russian_post(visit):
    page = visit("battle?red.stance=defend", locale="ru")
    page.get_by_label("Атака").first.check()
    for section in ("red", "blue", "hex"):
        for key, value in WORKED_EXAMPLE[section].items():
            if key != "stance":
                field(page, f"{section}.{key}").press_sequentially(str(value))
    expect(page.locator(".headline b")).to_have_text("65,8%")
    page.get_by_label("Ключ бросков").fill("ход 7")
    page.get_by_role("button", name="Бросить кубики").click()
    result = rubezh.fight(WORKED_EXAMPLE, "ход 7")
    expect(page.locator(".die")).to_have_count(sum(len(e.roll.faces) for e in result.log if e.roll))
    page.get_by_role("button", name="Скопировать для форума").click()
    assert clipboard(page) == rubezh.report(result, "bbcode", lang="ru")


def test_odds_follow_keys_and_steppers_and_an_open_sum_stays_open(visit):
    page = visit("battle")
    expect_odds_of(page, WORKED_EXAMPLE)
    page.click("#margin-sum summary")
    field(page, "red.infantry").press("ArrowUp")
    page.locator("#red").get_by_label("Fewer: armour").click()
    expect_odds_of(page, with_red(infantry=9, armour=3))
    expect(page.locator("#margin-sum table")).to_be_visible()


def test_mistake_is_named_beside_its_field_and_survives_a_reload(visit):
    page = visit("battle")
    field(page, "red.armour").fill("2,5")
    expect(page.locator("#red .field-problem")).to_have_text(
        "Red · Armour: must be a whole number, not “2,5”."
    )
    expect(page.locator("#odds")).to_be_empty()
    page.wait_for_url(re.compile("armour=2%2C5"))
    page.reload()
    expect(field(page, "red.armour")).to_have_value("2,5")
    field(page, "red.armour").fill("4")
    expect_odds_of(page, WORKED_EXAMPLE)
    expect(page.locator(".field-problem")).to_have_count(0)


def test_link_shows_the_same_roll_and_an_edit_takes_it_away(visit):
    page = visit("battle")
    field(page, "red.name").fill("<b>5th</b> & co")
    page.click("#roll")
    expect(page.locator("#report")).to_contain_text("Assault: <b>5th</b> & co against Blue")
    first = page.inner_text("#report")
    page.click("#copy-link")
    other = visit(clipboard(page))
    expect(other.locator("#report")).to_have_text(first, use_inner_text=True)
    other.click("#roll")
    expect(other.locator("#report")).not_to_have_text(first, use_inner_text=True)
    field(other, "red.infantry").fill("9")
    expect(other.locator("#report")).to_be_hidden()


def test_copying_works_where_there_is_no_clipboard_api(visit):
    page = visit("battle")
    page.evaluate(
        "window.kept = navigator.clipboard;"
        "Object.defineProperty(navigator, 'clipboard', {value: undefined})"
    )
    page.click("#roll")
    page.get_by_role("button", name="Copy for Telegram or VK").click()
    expect(page.locator("#toast")).to_have_text("Copied")
    assert page.evaluate("window.kept.readText()").startswith("⚔ Assault")


def test_lists_of_arms_and_need_work_on_a_phone(visit):
    page = visit("battle", viewport=PHONE)
    page.locator("#red").get_by_text("Loss order and boost list").click()
    for arm in ("infantry", "armour"):
        field(page, "red.boost").select_option(arm)
    page.get_by_label("Remove: infantry").click()
    battle = with_red(boost=["armour"])
    expect_odds_of(page, battle)
    page.get_by_text("How many more do I need?").click()
    more = rubezh.odds(battle, need=0.8).to_dict()["need"]["red"]["infantry"]
    expect(page.locator("#need-answer tbody tr").first).to_contain_text(f"+{more}")


def test_designer_changes_a_rule_and_adds_a_luck_table(visit):
    page = visit("battle")
    page.get_by_text("Change the rules").click()
    page.fill("#changes", "battle:\n  artillery: {efect: 3}")
    expect(page.locator("#problems")).to_contain_text("line 2")
    rows = "{0: {1: 1}, 1: {1: 1}, 2: {1: 1}, 3: {1: 1}}"
    page.fill(
        "#changes", f"battle:\n  artillery: {{effect: 3}}\n  luck: {{tables: {{flat: {rows}}}}}"
    )
    page.select_option("#luck", "flat")
    flat = {"tables": {"flat": {command: {1: 1} for command in range(4)}}}
    rules = {"battle": {"artillery": {"effect": 3}, "luck": flat}}
    expect_odds_of(page, WORKED_EXAMPLE | {"luck": "flat"}, rules)
    page.click("#margin-sum summary")
    page.locator("#odds").get_by_role("link", name="B4").click()
    expect(page.get_by_role("dialog")).to_contain_text("lowers the enemy's strength by 3")


def test_battle_is_saved_to_a_file_and_opened_again(visit, tmp_path):
    page = visit("battle")
    field(page, "red.infantry").fill("12")
    with page.expect_download() as saved:
        page.click("#save")
    saved.value.save_as(tmp_path / "battle.yaml")
    other = visit("battle")
    (tmp_path / "bad.yaml").write_text("red: {armor: 1}")
    other.set_input_files("#file", tmp_path / "bad.yaml")
    expect(other.locator("#file-problems")).to_contain_text("bad.yaml, line 1: red.armor")
    other.set_input_files("#file", tmp_path / "battle.yaml")
    expect_odds_of(other, with_red(infantry=12))


def test_picture_is_of_the_roll_on_the_page(visit):
    page = visit("battle?seed=7")
    page.click("#roll")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save a picture").click()
    assert saved.value.path().read_bytes() == rubezh.card(rubezh.fight(WORKED_EXAMPLE, "7"))


def test_rulebook_and_language_links_keep_the_battle(visit):
    page = visit("battle")
    field(page, "red.infantry").fill("11")
    page.get_by_role("link", name="Rulebook").click()
    expect(page.locator("#B4 .kind")).to_have_text("core")
    page.get_by_role("link", name="Русский").click()
    expect(page.locator("#B10 .kind")).to_have_text("домашнее")
    page.get_by_role("link", name="Бой", exact=True).click()
    expect_odds_of(page, with_red(infantry=11), lang="ru")


def test_slow_battle_gives_way_to_the_next_keystroke(visit):
    page = visit(
        "?rounds=10&luck=scaled&red.stance=attack&red.armour=86&red.artillery=33&red.air_defence=46"
        "&blue.artillery=132&blue.engineers=50&blue.loss_order=artillery"
    )
    expect(page.locator("#odds")).to_have_attribute("aria-busy", "true")
    with page.expect_event("requestfailed"):
        field(page, "rounds").fill("1")
    expect(page.locator("#odds summary").nth(1)).to_contain_text(re.compile(r"^Margin [+−]"))


def test_lost_server_is_said_plainly(visit):
    page = visit("battle")
    expect_odds_of(page, WORKED_EXAMPLE)
    page.context.set_offline(True)
    field(page, "red.infantry").fill("9")
    expect(page.locator("#problems")).to_contain_text("The server does not answer")


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_nothing_overflows_a_phone_and_russian_has_no_english(visit, lang):
    page = visit(f"battle?lang={lang}&seed=1&red.name={'Щ' * 80}", viewport=PHONE)
    field(page, "red.infantry").fill("8")
    field(page, "blue.infantry").fill("1000")
    page.get_by_role("radio").first.check()
    page.click("#roll")
    expect(page.locator(".die").first).to_be_visible()
    expect(page.locator(".headline")).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    expect(page.locator("#need-answer table")).to_be_visible(timeout=30_000)
    for _ in range(2):
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        words = set(re.findall(r"[A-Za-z]{3,}", page.inner_text("body")))
        assert lang == "en" or words <= {"English", "YAML", "Telegram", "Markdown"}
        page.locator("nav a").nth(1).click()


def test_roll_survives_a_new_name_and_comes_back_with_back(visit):
    page = visit("battle")
    page.click("#roll")
    seed = page.locator("#report").get_by_text("Seed:")
    first = seed.inner_text()
    field(page, "red.name").fill("Fifth")
    expect(page.locator("#report")).to_contain_text("Fifth against")
    expect(seed).to_have_text(first)
    page.click("#roll")
    expect(seed).not_to_have_text(first)
    second = seed.inner_text()
    field(page, "red.armour").fill("5")
    for earlier in (second, first):
        with page.expect_event("load"):
            page.go_back()
        expect(seed).to_have_text(earlier)
    expect(field(page, "red.armour")).to_have_value("4")


def test_survivors_go_on_and_sides_swap_and_clear(visit):
    page = visit("battle?seed=turn+7")
    page.click("#roll")
    page.get_by_role("link", name="Next battle, with the survivors").click()
    expect(field(page, "red.infantry")).to_have_value("7")
    expect(page.locator(".headline")).to_be_visible()
    page.click("#swap")
    expect(field(page, "blue.infantry")).to_have_value("7")
    expect(page.locator(".headline.blue")).to_be_visible()
    page.click("#clear")
    expect(field(page, "blue.infantry")).to_have_value("")


def test_list_of_rulesets_goes_once_every_number_is_typed_out(visit):
    page = visit("battle?rules=sharp-intel")
    page.get_by_text("Change the rules").click()
    page.click("#all-numbers")
    expect(page.locator("#changes")).to_have_value(re.compile("blind_on: 4"))
    expect(page.locator("#rules")).to_be_hidden()
    expect(page.locator("#odds")).to_contain_text("bombardment.blind_on = 4")
