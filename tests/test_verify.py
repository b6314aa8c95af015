"""C20: checking a report against the hash that a player saved."""

import html
import json
import re
import zlib
from base64 import b32encode
from copy import deepcopy
from dataclasses import replace

import bbcode
import pytest
from markdown_it import MarkdownIt
from test_campaigns import act, army, battles, cause, fought, links, strip_of_land

import rubezh
from rubezh.app.war_reports import dispatch_for, in_format
from rubezh.battle.fight import fight
from rubezh.campaign import verification
from rubezh.campaign.commitment import dice_of
from rubezh.campaign.dispatch import SeenBattle
from rubezh.campaign.verification import battle_of
from rubezh.core.ruleset import STANDARD
from rubezh.files.documents import Document
from rubezh.files.proofs import _unpacked
from rubezh.present.language import speaker
from rubezh.present.posts import unescaped

__all__ = ["links"]  # a fixture


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("form", ["text", "markdown", "bbcode", "chat"])
def test_c20_post_passes_and_any_one_changed_die_fails_it(wars, links, form, lang):
    saved = fought(wars, links)
    post = wars.report(links["red"], format=form, lang=lang)
    verdict = rubezh.verify(Document(post), saved).to_dict()
    assert (verdict["passed"], verdict["recomputed"], verdict["salts"]) == (
        True,
        2,
        {"red": "my salt"},
    )
    dice = [
        d.span()
        for run in re.finditer(r"🎲((?: \d+)+)", post)
        for d in re.compile(r"\d+").finditer(post, *run.span())
    ]
    assert len(dice) == verdict["dice"] > 8
    for start, end in dice:
        changed = post[:start] + str(int(post[start:end]) % 6 + 1) + post[end:]
        assert not rubezh.verify(Document(changed), saved).passed
    assert not rubezh.verify(Document(post), "0" * 64).passed


def test_c20_changed_result_fails_and_a_post_as_a_chat_or_forum_gives_it_back_passes(wars, links):
    saved = fought(wars, links)
    post = wars.report(links["red"], format="bbcode")
    forged = re.sub(r"(strength \d+ .*= )(\d+)", lambda m: m[1] + str(int(m[2]) + 1), post, count=1)
    assert (
        rubezh.verify(Document(forged), saved).to_dict()["findings"][0]["verdict"] == "wrong_result"
    )
    rendered = re.sub(r"\[/?[bu]\]", "", post).replace("\n", "\r\n")
    parts = wars.report(links["red"], format="messages")
    for copy in (
        rendered,
        "\n".join(f"[02.01.2027 12:30] GM: {unescaped(part)}" for part in parts),
    ):
        assert rubezh.verify(Document(copy), saved.upper()).passed
    assert cause(rubezh.verify, Document(post.partition("rbz")[0]), saved) == "no_proof"
    assert (
        cause(rubezh.verify, Document(re.sub(r"(rbz1of1:.{20}).", r"\1", post)), saved)
        == "damaged_report"
    )


def test_c20_json_report_passes_and_a_changed_die_or_army_fails_it(wars, links):
    saved = fought(wars, links)
    report = wars.report(links["red"])
    assert rubezh.verify(report, saved).passed
    for forge in (
        lambda battle: next(e for e in battle["log"] if e["roll"])["roll"]["faces"].append(6),
        lambda battle: battle["inputs"]["blue"].update(infantry=20),
        lambda battle: battle["log"][-1]["facts"].update(damage=99),
    ):
        forged = deepcopy(report)
        forge(battles(forged)["0201"])
        assert not rubezh.verify(forged, saved).passed
    assert cause(rubezh.verify, {"turn": 1}, saved) == "not_a_report"


def test_c13_passive_battle_is_listed_as_unchecked_and_hides_the_enemys_dice(wars, links):
    act(wars, links["blue"], "orders", text="Gate: bombard 0101 1 gun")
    saved = fought(wars, links, "North: bombard 0201 2 guns")
    log = battles(wars.report(links["red"]))["0101"]["log"]
    assert {event["side"] for event in log} == {"red"}
    verdict = rubezh.verify(Document(wars.report(links["red"], format="text")), saved).to_dict()
    assert (verdict["passed"], verdict["unchecked"], verdict["recomputed"]) == (True, 1, 0)
    assert rubezh.verify(wars.report(links["umpire"]), saved).to_dict()["recomputed"] >= 1


FORMS = ("text", "markdown", "bbcode", "chat")


def check(report, saved):
    return rubezh.verify(Document(report) if isinstance(report, str) else report, saved)


def verdicts(report, saved):
    return [finding.verdict for finding in check(report, saved).verdict.findings]


def told(wars, links, seat="red"):
    return dispatch_for(wars.seats, links[seat], None, None)


def forgeries(dispatch, change):
    """As an umpire who has changed the program would publish them."""
    forged = replace(dispatch, entries=tuple(change(list(dispatch.entries))))
    return [in_format(speaker("en"), forged, form, False) for form in ("text", "json")]


def first(entries, test):
    return next(at for at, entry in enumerate(entries) if test(entry))


def is_battle(entry):
    return isinstance(entry, SeenBattle)


def repacked(post, change):
    proof = _unpacked(post)
    change(proof)
    packed = b32encode(zlib.compress(json.dumps(proof).encode())).decode().lower().rstrip("=")
    return f"{post.partition('rbz1')[0]}rbz1of1:{packed};"


@pytest.mark.parametrize("name", ["assault/0201/2", "assault/0202", "meeting/0201", "assault/201"])
def test_c20_battle_fought_under_another_name_fails(wars, links, name):
    saved, dispatch = fought(wars, links, "North: attack 0201"), told(wars, links)

    def refight(entries):
        seen = entries[first(entries, is_battle)]
        dice = dice_of(dispatch.secret, dispatch.salts, name)
        log = fight(battle_of(seen.inputs, STANDARD), dice, name).log
        return [replace(seen, name=name, log=tuple(event.to_json() for event in log))]

    for forged in forgeries(dispatch, refight):
        assert verdicts(forged, saved) == ["wrong_name"]


def test_c20_battle_told_twice_or_from_a_later_edition_fails(wars, links):
    saved, dispatch = fought(wars, links, "North: attack 0201"), told(wars, links)
    for change in (
        lambda entries: entries + [e for e in entries if is_battle(e)],
        lambda entries: [replace(e, edition=1) if is_battle(e) else e for e in entries],
    ):
        for forged in forgeries(dispatch, change):
            assert "wrong_name" in verdicts(forged, saved)


def test_c20_tie_passes_only_under_a_name_that_fits_its_line(wars):
    scenario = strip_of_land()
    scenario["sides"][0]["armies"] = [army(f"A{n}", f"010{n}", infantry=6) for n in (1, 2)]
    links = wars.create({"scenario": scenario})["links"]
    saved, dispatch = fought(wars, links, "A1: attack 0201\nA2: attack 0201"), told(wars, links)
    for honest in forgeries(dispatch, list):
        assert check(honest, saved).passed
        assert "tie" in verdicts(honest, saved)
    tie = next(e for e in dispatch.entries if getattr(e, "toss", None))
    for name in (tie.toss.name + "/2", "lead/0201/0102+0101", "retreat/0101+0102"):
        faces = dice_of(dispatch.secret, dispatch.salts, name).roll("0", 1, 2)
        renamed = replace(tie, toss=replace(tie.toss, name=name, faces=tuple(faces)))
        for forged in forgeries(dispatch, lambda _, renamed=renamed: [renamed]):
            assert verdicts(forged, saved) == ["wrong_name"]


def test_c20_fogged_pool_passes_only_under_its_own_name_and_proof_keeps_the_fog(wars, links):
    saved, dispatch = fought(wars, links, "North: bombard 0201 2 guns"), told(wars, links)
    proof = json.dumps(_unpacked(wars.report(links["red"], format="text")))
    assert not re.search("Gate|Moat|Rear|0902|blue/", proof)

    def rename(entries):
        seen = deepcopy(entries[first(entries, is_battle)])
        roll = seen.log[-1]["roll"]
        roll["pool"] += "/2"
        dice = dice_of(dispatch.secret, dispatch.salts, seen.name)
        roll["faces"] = dice.roll(roll["pool"], 2, 6)
        return [seen]

    for forged in forgeries(dispatch, rename):
        assert verdicts(forged, saved) == ["wrong_name"]


def test_c20_losses_that_the_battle_does_not_give_fail_even_with_a_matching_proof(wars, links):
    saved, dispatch = fought(wars, links), told(wars, links)
    at = first(dispatch.entries, lambda entry: getattr(entry, "kind", "") == "losses")
    losses = dispatch.entries[at]
    for instead in ([], [losses, losses], [replace(losses, facts={"lost": {"infantry": 77}})]):
        for forged in forgeries(dispatch, lambda e, new=instead: e[:at] + new + e[at + 1 :]):
            assert "wrong_result" in verdicts(forged, saved)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("form", FORMS)
def test_c20_changed_word_in_any_line_about_battles_or_their_seed_fails(wars, links, form, lang):
    saved = fought(wars, links)
    post = wars.report(links["red"], format=form, lang=lang)
    secret = wars.report(links["red"])["dice"]["secret"]
    lines = post.split("\n")
    about = rf"^\W*(b\])?[ABL]\d|Gate|Moat|my salt|{secret}|Strip"
    checked = [n for n, line in enumerate(lines) if re.search(about, line)]
    end = first(lines, lambda line: re.match(r"\W*0[12]0\d ", line))
    checked = [n for n in checked if n < end or re.search(f"my salt|{secret}", lines[n])]
    assert len(checked) > 30
    for n in checked:
        reworded = re.sub(r"[^\W\d_]{3}", "xyz", lines[n], count=1)
        for instead in ([reworded], [lines[n] + " not"], []):
            assert not check("\n".join(lines[:n] + instead + lines[n + 1 :]), saved).passed, instead
    assert not check(post.replace("−", "+"), saved).passed
    extra = lines[first(lines, lambda line: "B8" in line)]
    assert not check(post.replace(extra, f"{extra}\n{extra}"), saved).passed


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_c20_post_copied_from_a_rendered_page_or_from_short_messages_passes(wars, lang):
    scenario = strip_of_land()
    scenario["sides"][0]["armies"][0]["name"] = "[b]*1*  `x` 12:30: @y\\_"
    links = wars.create({"scenario": scenario})["links"]
    saved = fought(wars, links, "0101: attack 0201")
    posts = {form: wars.report(links["red"], format=form, lang=lang) for form in FORMS}
    for page in (
        MarkdownIt().render(posts["markdown"]).replace("<li>", "• "),
        bbcode.render_html(posts["bbcode"]).replace("<br />", "\n"),
    ):
        assert check("GM wrote: " + html.unescape(re.sub("<.*?>", "", page)), saved).passed
    lines = posts["chat"].split("\n")
    for lead_in in ("[02.01.2027 12:30] GM: ", "[1/2/27, 12:30:05 PM] GM: ", "(1/9)\nGM\n", "> "):
        assert check("\n".join(lead_in + line for line in lines), saved).passed


def test_c20_json_with_changed_words_or_without_a_log_does_not_pass(wars, links):
    saved, report = fought(wars, links), wars.report(links["red"])
    losses = first(report["entries"], lambda entry: entry["kind"] == "losses")
    for forge in (
        lambda r: battles(r)["0201"].update(text="nobody came"),
        lambda r: battles(r)["0201"].update(inputs=None, advances="blue"),
        lambda r: battles(r)["0201"].update(log=[]),
        lambda r: r["entries"][losses].update(text="no losses"),
        lambda r: r["entries"][losses]["facts"].update(lost={"infantry": 77}),
        lambda r: r["dice"].update(hash="0" * 64),
    ):
        forge(forged := deepcopy(report))
        assert not check(forged, saved).passed
    del battles(report)["0201"]["log"]
    assert cause(check, report, saved) == "not_a_report"


def test_c20_malformed_proof_is_refused(wars, links):
    saved, post = fought(wars, links), wars.report(links["red"], format="text")
    for damaged in (
        '{"turn":' + "9" * 5000 + "}",
        {"turn": 10**5000},
        repacked(post, lambda proof: proof["salts"].update(red="\ud800")),
        repacked(post, lambda proof: proof["salts"].update(red="a\nblue=b")),
        repacked(post, lambda proof: proof["claims"][0].update(name="\ud800")),
        repacked(post, lambda proof: proof["names"].update(sides={})),
    ):
        assert cause(check, damaged, saved) == "damaged_report"


def test_c20_proof_that_asks_for_too_many_dice_is_refused(wars, links, monkeypatch):
    saved, post = fought(wars, links), wars.report(links["red"], format="text")
    pools = [{"name": "p", "sides": 6, "count": 10_000}] * 200
    listed = repacked(post, lambda proof: proof["claims"][0].update(pools=pools))
    assert cause(check, listed, saved) == "too_many_dice"
    monkeypatch.setattr(verification, "MAX_DICE", 500)
    hidden = repacked(post, lambda proof: proof["claims"][0]["inputs"]["red"].update(artillery=999))
    assert cause(check, hidden, saved) == "too_many_dice"


def test_c20_verdict_names_a_salts_side_and_claims_nothing_when_it_fails(wars):
    scenario = strip_of_land()
    scenario["sides"][0]["name"] = "Dorn"
    links = wars.create({"scenario": scenario})["links"]
    saved, post = fought(wars, links), wars.report(links["red"], format="text")
    passed, failed = (check(post, each).report(speaker("en")) for each in (saved, "0" * 64))
    assert any("Dorn" in line and "my salt" in line for line in passed.summary)
    assert set(passed.footer).isdisjoint(failed.footer)


def test_c20_post_that_prints_a_salt_which_its_dice_did_not_use_fails(wars, links):
    saved, post = fought(wars, links), wars.report(links["red"], format="text")
    line = next(line for line in post.split("\n") if "my salt" in line)
    assert not check(post.replace(line, f"{line}\n{line.replace('red', 'blue')}"), saved).passed


def test_c20_lapsed_order_that_cites_a_battle_rule_passes(wars, links):
    saved = wars.view(links["red"])["hash"]
    act(wars, links["red"], "orders", text="North: bombard 0201 2 guns")
    edits = [{"do": "change", "army": "North", "artillery": 0}]
    act(wars, links["umpire"], "edit", edits=edits, reason="a slip")
    act(wars, links["umpire"], "publish")
    assert "P5" in [entry.get("rule") for entry in wars.report(links["red"])["entries"]]
    assert check(wars.report(links["red"], format="text"), saved).passed


def test_c20_short_text_does_not_set_off_thousands_of_battles(wars, links):
    saved, post = fought(wars, links), wars.report(links["red"], format="text")
    many = repacked(post, lambda p: p.update(claims=[p["claims"][0] | {"pools": []}] * 1000))
    verdict = check(many[many.index("rbz1") :], saved).verdict
    assert verdict.faults == ["dice_differ"]
    assert len(verdict.findings) < 100
