import importlib.util
import locale
import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from support import ROOT

from rubezh.app.language import system_language
from rubezh.present.causes import CAUSES
from rubezh.present.language import speaker
from rubezh.present.terms import units

spec = importlib.util.spec_from_file_location("messages", ROOT / "tools/messages.py")
messages = importlib.util.module_from_spec(spec)
spec.loader.exec_module(messages)

with messages.CATALOGUES[0].open("rb") as file:
    RUSSIAN = [message for message in read_po(file) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_catalogue_holds_exactly_the_messages_of_the_source():
    wanted = {message.id for message in messages.source_messages() if message.id}
    assert {message.id for message in RUSSIAN} == wanted, "run: python tools/messages.py"


def test_every_message_is_translated_with_the_same_placeholders():
    for message in RUSSIAN:
        for text in forms(message.string):
            assert text, message.id
            assert placeholders(text) == placeholders(forms(message.id)[0]), message.id


def test_compiled_catalogue_is_up_to_date():
    catalogue = speaker("ru")._catalogue
    for message in RUSSIAN:
        if not message.context and not message.pluralizable:
            assert catalogue.gettext(message.id) == message.string, "run: pip install -e ."


def test_every_cause_that_is_raised_has_words():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    raised = set(re.findall(r'(?:refusal|Problem|_broken)\(\s*"(\w+)"', source))
    assert len(raised) > 20
    assert raised <= CAUSES.keys()


def test_russian_plurals():
    assert [units(speaker("ru"), count) for count in (1, 2, 5, 11, 21)] == [
        "1 единица", "2 единицы", "5 единиц", "11 единиц", "21 единица",
    ]  # fmt: skip


def test_russian_numbers_take_a_comma_and_zero_takes_no_sign():
    say = speaker("ru")
    assert (say.percent(0.658), say.signed(-2.5, 1), say.signed(-0.01, 1)) == (
        "65,8%",
        "−2,5",
        "0,0",
    )


@pytest.mark.parametrize(
    ("environment", "system", "lang"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "C", "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "C", "en"),
        ({}, "Russian_Russia.1251", "ru"),
        ({}, "English_United States.1252", "en"),
    ],
)
def test_language_follows_the_locale(monkeypatch, environment, system, lang):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    monkeypatch.setattr(locale, "setlocale", lambda _: system)
    assert system_language() == lang
