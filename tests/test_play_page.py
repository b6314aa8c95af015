"""The table game and the companion, in a browser."""

import re

from play_support import box, company, field, platoon, terrain
from playwright.sync_api import expect
from serving import Serving

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
DESK = {"viewport": {"width": 1400, "height": 850}}


def centre(page, piece):
    box = page.locator(f'[data-piece="{piece}"] .base').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, piece, right, up, drop=True):
    """In inches."""
    scale = page.evaluate("document.querySelector('#board svg').getScreenCTM().a")
    x, y = centre(page, piece)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right * scale, y - up * scale, steps=4)
    if drop:
        page.mouse.up()


def press(page, selector):
    """Clicks, and waits for the server's answer to be shown."""
    page.locator(selector).first.click()
    expect(page.locator("#game[aria-busy]")).to_have_count(0)


def title(page):
    return page.locator(".prompt h1")


def seat(visit, serving, name="red", screen=DESK, **options):
    link = serving.create({"mission": "lesson"} | options)["links"][name]
    page = visit(f"{serving.url}play#{link}", **screen)
    expect(title(page)).to_be_visible()
    return page


def test_first_visit_offers_the_lesson_and_it_plays_to_a_result_that_can_be_stepped_through(
    visit, tmp_path
):
    with Serving(tmp_path) as serving:
        page = visit(serving.host_link, **DESK)
        page.get_by_role("button", name="Start the lesson").click()
        expect(title(page)).to_contain_text("Red: Move")
        assert serving.key not in page.url
        watched = set()
        while not page.locator(".prompt.over").count():
            if page.locator("#history").is_visible() and page.locator(".prompt.blue").count():
                watched.add(page.input_value("#frame"))
                if len(watched) > 1:
                    page.evaluate("document.getElementById('now').click()")
            if page.locator("[data-shot]").count():
                expect(page.locator(".odds b").first).to_have_text(re.compile(r"\d%"))
                press(page, "[data-shot] button")
            elif page.locator("#pass").count():
                for name in ("r2", "r1", "r3"):
                    if page.locator(f"#pick-move-{name}").count():
                        page.click(f"#pick-move-{name}")
                        page.keyboard.press("ArrowUp")
                        page.mouse.click(*centre(page, "o1"))
                        # With another platoon on the objective, that tap took hold of it.
                        if page.is_enabled("#confirm"):
                            press(page, "#confirm")
                        page.keyboard.press("Escape")
                if "Move" in title(page).inner_text():
                    press(page, "#pass")
            page.wait_for_timeout(30)
        assert len(watched) > 1, "the computer's turn is shown move by move"
        expect(title(page)).to_contain_text("wins")
        expect(page.get_by_role("link", name="Play again")).to_have_attribute(
            "href", f"{serving.url}new"
        )
        page.click("#replay")
        expect(page.locator(".score")).to_contain_text("Turn 1 of")
        page.get_by_label("Step forward").click()
        expect(page.locator(".latest")).to_contain_text("Red")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("#frame")).to_have_value("0")
        expect(page.locator(".prompt p")).to_have_count(0)
        expect(page.locator("#now")).to_have_text("To the end")
        page.get_by_role("link", name="Games").click()
        expect(page.locator(".games li")).to_contain_text("wins")


def test_v1_drag_shows_its_limits_and_why_a_spot_is_illegal_and_undo_takes_it_back(visit, serving):
    page = seat(visit, serving)
    start, team = centre(page, "r1.1"), page.locator('[data-piece="r1.1"]')
    placed = team.get_attribute("transform")
    drag(page, "r1.1", 0, 8, drop=False)
    expect(page.locator("#verdict")).to_contain_text(re.compile(r"V1 r1\.1 moves 2\.0″ too far"))
    for overlay in (
        ".stepping circle",
        ".held .range",
        ".picked .command",
        ".near",
        ".faulty .halo",
    ):
        expect(page.locator(overlay).first).to_be_visible()
    assert page.locator("line.sight").count()
    page.mouse.up()
    press(page, "#confirm")
    expect(page.locator("#problems")).to_contain_text("too far [V1]")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("too far")
    page.click("#verdict .rule-id")
    expect(page.locator("#rule")).to_contain_text("straight line")
    page.keyboard.press("Escape")
    drag(page, "r1.1", 0, -3)
    expect(page.locator("#verdict")).to_have_text("This is legal.")
    press(page, "#confirm")
    assert centre(page, "r1.1")[1] < start[1] - 50
    press(page, "#undo")
    expect(team).to_have_attribute("transform", placed)


def test_dragging_never_waits_for_the_server(visit, serving):
    page = seat(visit, serving)
    held = []
    page.route("**/api/game/check*", lambda route: held.append(route))
    before = centre(page, "r2.1")
    drag(page, "r2.1", 0, 5)
    assert centre(page, "r2.1")[1] < before[1] - 50
    assert len(held) == 1
    page.unroute_all(behavior="ignoreErrors")


def test_v3_one_team_moves_and_turns_by_keyboard(visit, serving):
    page = seat(visit, serving)
    page.locator("#pick-move-r1").press("Enter")
    others = centre(page, "r1.1")
    for key in ("n", "e", "e", *["Shift+ArrowUp"] * 3):
        page.keyboard.press(key)
    expect(page.locator("#verdict")).to_contain_text(re.compile(r"V3 r1\.2 is .* out of command"))
    page.keyboard.press("Shift+ArrowDown")
    expect(page.locator("#verdict")).to_have_text("This is legal.")
    page.keyboard.press("Enter")
    expect(page.locator(".latest")).to_contain_text("Rifles (r1) moves")
    expect(page.locator('[data-piece="r1.2"] .turned')).to_have_attribute("transform", "rotate(30)")
    assert centre(page, "r1.1") == others


def test_two_browsers_deploy_in_secret_and_play_on_through_a_restart(visit, tmp_path):
    with Serving(tmp_path) as serving:
        links = serving.create({"mission": "hold-the-line"})["links"]
        blue = visit(f"{serving.url}play#{links['blue']}", **DESK)
        red = visit(f"{serving.url}play#{links['red']}", **PHONE)
        expect(blue.locator(".objective.picked")).to_be_visible()
        press(blue, "#confirm")
        press(red, "#auto")
        for _ in ("support", "attach", "assign"):
            press(blue, "form[data-do=choose] button")
        blue.select_option("[name=b1]", "table")
        press(blue, "form[data-do=choose] button")
        expect(blue.locator("#problems")).to_contain_text("too few platoons in reserve")
        expect(blue.locator("[name=b1]")).to_have_value("table")
        blue.select_option("[name=b3]", "reserve")
        press(blue, "form[data-do=choose] button")
        expect(blue.locator('[data-piece="b1.1"]')).to_be_visible()
        drag(blue, "b1.1", 0, -15)
        expect(blue.locator("#verdict")).to_contain_text("outside the deployment zone")
        expect(red.locator('[data-piece="b1.1"]')).to_have_count(0)
        press(blue, "#auto")
        press(red, "#auto")
        expect(title(red)).to_contain_text("Red: Move")
        assert "Light gun" in blue.content()
        assert "Light gun" not in red.content()

        red.click("#pick-move-r1")
        red.touchscreen.tap(*centre(red, "o1"))
        red.evaluate("async () => (await import('./static/play/draft.js')).settled")
        expect(red.locator("#verdict")).to_have_text("This is legal.")
        serving.kill(gently=False)
        expect(red.locator("#offline")).to_be_visible()
        press(red, "#confirm")
        expect(red.locator("#problems")).to_contain_text("does not answer")
        red.click("[data-turn='15']")
        expect(red.locator("#verdict")).to_contain_text("does not answer")
        red.click("[data-turn='-15']")
        press(red, "#confirm")
        expect(red.locator("#problems")).to_contain_text("does not answer")
        serving.start()
        expect(red.locator("#offline")).to_be_hidden()
        expect(red.locator("#problems")).to_be_empty()
        expect(red.locator("#verdict")).to_have_text("This is legal.")
        press(red, "#confirm")
        expect(blue.locator(".latest")).to_contain_text("1st tanks (r1) moves")
        assert red.evaluate("document.documentElement.scrollWidth") <= 390


def test_r4_shared_screen_is_covered_before_it_shows_a_sides_secrets(visit, serving):
    page = seat(visit, serving, "both", mission="the-pocket", shared=True)
    page.get_by_role("button", name="Show it").click()
    hidden = page.locator(".company.blue .chip.ambush")
    press(page, "#auto")
    expect(title(page)).to_contain_text("Red")
    expect(hidden).to_have_count(0)
    press(page, "#auto")
    while not page.locator("#handover").is_visible():
        press(page, "#pass")
    expect(page.locator("#handover")).to_contain_text("Pass the screen: Blue")
    page.get_by_role("button", name="Show it").click()
    assert hidden.count()
    press(page, "#pass")
    expect(title(page)).to_contain_text("Blue: Move")
    expect(hidden).to_have_count(0)


def test_k3_companion_on_a_phone_goes_to_a_failed_company_morale_test(visit, serving):
    page = seat(visit, serving, "both", PHONE, mode="companion", shared=True)

    def mark(team, state):
        page.click(f'[id="chip-{team}"]')
        press(page, f"dialog[open] button:text-is('{state}')")

    press(page, "#pass")
    press(page, "#pass")
    for _ in range(4):  # Red starts out of reach of the mill, and is not asked until turn 2
        press(page, "#pass")
    expect(page.locator("[form=near]")).to_have_text("Nobody is near", use_inner_text=True)
    expect(page.locator('[id="chip-r1.1"]')).to_be_hidden()
    page.click("#near summary")
    page.check('[name="r1.1"]')
    expect(page.locator("[form=near]")).to_have_text("That is everyone", use_inner_text=True)
    page.check('[name="b1.1"]')
    press(page, "[form=near]")
    expect(page.locator(".latest")).to_contain_text("cannot take Mill")
    press(page, "#pass")
    mark("b2.1", "Bailed out")
    mark("b2.2", "Destroyed")
    for team in ("b2.3", "b1.1", "b1.2", "b1.3"):
        mark(team, "Destroyed")
    mark("b1.4", "Pinned")
    expect(page.locator(".company.blue")).to_contain_text("pinned")
    press(page, "#pass")
    expect(title(page)).to_contain_text("Blue: Morale of Rifles (b1)")
    press(page, ".faces [aria-label='2']")
    expect(title(page)).to_contain_text("Morale of Tanks (b2)")
    press(page, ".faces button:text-is('0')")
    expect(title(page)).to_contain_text("Blue: Company morale")
    expect(page.locator(".prompt p")).to_contain_text("destroyed: 2; on the table or in ambush: 0")
    assert page.evaluate("document.getElementById('side').scrollWidth") <= 390
    press(page, ".faces [aria-label='2']")
    expect(title(page)).to_contain_text("Red wins")
    expect(page.locator(".prompt p")).to_contain_text("Blue has fled")
    press(page, "#finish")
    expect(page.locator("#log")).to_contain_text("The key:")


def test_r3_typed_faces_are_kept_when_they_are_refused(visit, serving):
    page = seat(visit, serving, "both", PHONE, mission="first-light", mode="companion", shared=True)
    while not page.locator("#faces").count():
        press(page, "[form=choose], #pass, [form=near], .faces [aria-label='1']")
    page.fill("#faces", "5")
    press(page, "form[data-do=roll] button")
    expect(page.locator("#problems")).to_contain_text("the number of dice is 2")
    page.locator("#faces").press_sequentially(", 6")
    assert sorted(re.findall(r"\d", page.input_value("#faces"))) == ["5", "6"]
    press(page, "form[data-do=roll] button")
    expect(title(page)).to_contain_text("Bring on 2 platoons")


def test_users_names_stay_text_on_the_game_and_home_pages(visit, serving):
    name = '<img src=x id="planted">{0}'
    teams = [{"type": "rifles", "name": name}]
    company = {"name": name, "platoons": [{"name": name, "teams": teams}]}
    page = seat(visit, serving, red={"company": company})
    expect(page.locator("#pick-move-r1")).to_contain_text(name)
    expect(page.locator("#planted")).to_have_count(0)
    page.goto(serving.host_link)
    expect(page.locator(".games li", has_text=name)).to_have_count(1)


def test_visitor_and_a_broken_link_are_told_what_to_do(visit, serving):
    serving.create({"mission": "lesson"})
    page = visit()
    expect(page.locator("#guest")).to_contain_text("by invitation")
    expect(page.locator(".games")).to_have_count(0)
    expect(visit("play#abc").locator("#problems")).to_contain_text("leads to no game")


def spot(page, piece):
    return page.locator(f'[data-piece="{piece}"]').get_attribute("transform")


def test_tap_on_an_own_team_is_no_destination_and_a_refusal_goes_with_its_draft(visit, serving):
    page = seat(visit, serving)
    drag(page, "r1.1", 0, 8)
    expect(page.locator("#verdict")).to_contain_text("too far")
    before = spot(page, "r1.1")
    page.mouse.click(*centre(page, "r2.1"))
    assert spot(page, "r1.1") == before
    for way_out in ("ArrowDown", "Escape"):
        press(page, "#confirm")
        expect(page.locator("#problems")).to_contain_text("too far")
        page.keyboard.press(way_out)
        expect(page.locator("#problems")).to_be_empty()


def test_double_click_ends_only_one_step(visit, serving):
    page = seat(visit, serving, "both", mode="companion", shared=True)
    press(page, "#pass")
    press(page, "#pass")
    page.hover("#pass")
    page.mouse.down()
    page.mouse.up()
    expect(title(page)).to_contain_text("Red: Fire")
    page.hover("#pass")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(300)
    expect(title(page)).to_contain_text("Red: Fire")
    # A finger's second tap is not counted as one, so it is known by coming at once.
    page.evaluate("""() => new MutationObserver((_, watcher) => {
        watcher.disconnect();
        setTimeout(() => document.getElementById("pass").click(), 50);
    }).observe(document.getElementById("panel"), { childList: true })""")
    press(page, "#pass")
    page.wait_for_timeout(600)
    expect(title(page)).to_contain_text("Blue: Move")


def test_v1_tap_to_move_stops_short_of_impassable_ground(visit, serving):
    mission = field(
        {"zone": box(0, 0, 72, 3)}, deployed=True, terrain=[terrain("impassable", 0, 8, 72, 12)]
    )
    page = seat(visit, serving, mission=mission, red={"company": company(platoon("light_tank"))})
    page.click("#pick-move-r1")
    x, y = centre(page, "r1.1")
    page.mouse.click(x, y - 250)
    press(page, "#confirm")
    expect(page.locator(".latest")).to_contain_text("(r1) moves")
    front = 48 - float(spot(page, "r1.1").split()[1][:-1]) + 1.25
    assert 7.4 < front <= 8


def test_zoomed_view_follows_a_new_draft_which_starts_with_the_whole_platoon(visit, serving):
    page = seat(visit, serving, screen=PHONE)
    table = page.locator("#board > svg")
    whole = table.get_attribute("viewBox")
    page.click("#pick-move-r2")
    page.check("[name=grip][value=one]")
    for _ in range(3):
        page.get_by_label("Zoom in").click()
    expect(page.locator('[data-piece="r1.1"] .base')).not_to_be_in_viewport()
    page.click("#pick-move-r1")
    expect(page.locator('[data-piece="r1.1"] .base')).to_be_in_viewport()
    expect(page.locator("[name=grip][value=all]")).to_be_checked()
    page.get_by_label("Whole table").click()
    expect(table).to_have_attribute("viewBox", whole)


def test_zoomed_view_follows_the_enemys_move(visit, serving):
    links = serving.create({"mission": "lesson"})["links"]
    red, blue = (visit(f"{serving.url}play#{links[side]}", **PHONE) for side in ("red", "blue"))
    expect(title(blue)).to_be_visible()
    for _ in range(3):
        blue.get_by_label("Zoom in").click()
    expect(blue.locator('[data-piece="r1.1"] .base')).not_to_be_in_viewport()
    red.click("#pick-move-r1")
    red.keyboard.press("ArrowUp")
    press(red, "#confirm")
    expect(blue.locator('[data-piece="r1.1"] .base')).to_be_in_viewport()


def test_r4_beside_a_table_an_ambush_is_sprung_only_once_confirmed(visit, serving):
    page = seat(visit, serving, "both", PHONE, mission="the-pocket", mode="companion", shared=True)
    page.get_by_role("button", name="Show it").click()
    while "ambush?" not in title(page).inner_text():
        press(page, "[form=choose], #pass, .faces [aria-label='6']")
    page.get_by_role("button", name="Show it").click()
    press(page, ".pick")
    expect(title(page)).to_contain_text("Spring an ambush?")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, ".pick")
    expect(page.locator(".latest")).to_contain_text("springs its ambush")


def test_game_that_is_deleted_while_open_leaves_only_the_reason(visit, serving):
    game = serving.create({"mission": "lesson"})
    page = visit(f"{serving.url}play#{game['links']['red']}")
    expect(page.locator("#pass")).to_be_visible()
    host = {"authorization": f"Bearer {serving.key}"}
    assert page.request.delete(f"{serving.url}api/games/{game['id']}", headers=host).ok
    expect(page.locator("#problems")).to_contain_text("leads to no game")
    expect(page.locator("#game :is(button, svg):visible")).to_have_count(0)
