"""Finds the headers that chats and forums put before each copied message."""

import re
from typing import NamedTuple

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?"
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{2,4}"
_STAMP = re.compile(
    rf"\W{{0,4}}?(?:\[[^]]{{0,24}}?{_TIME}[^]]{{0,24}}\]|{_DATE},?\s{_TIME}\s[-–—])\s*",
    re.IGNORECASE,
)
_AUTHOR = re.compile(r"(?!\d{1,3}\b)[^:;]{1,60}:")  # "7-я армия:" is no author
_MONTH = (
    "(?:янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[^\W\d]{0,6}\.?"
)
_DAY = (
    rf"(?:сегодня|вчера|today|yesterday|{_DATE}"
    rf"|(?:\d\d?\s{_MONTH}|{_MONTH}\s\d\d?)(?:,?\s\d{{4}}(?:\s?г\.)?)?)"
)
# Every repeat is bounded, so a search is linear.
_AFTER_AUTHOR = re.compile(
    rf"\[[^]]{{0,24}}?{_TIME}[^]]{{0,24}}\]"
    rf"|\b(?:{_DAY},?\s)?(?:(?:в|at)\s)?{_TIME}\b|\b\d\d?[./]\d\d?[./]\d{{4}}\b"
    r"|\b(?:wrote|said|(?:на)?писала?|сказала?)(?:\s?\(а\))?(?=\s?(?::|$))",
    re.IGNORECASE,
)
_QUOTE = re.compile(
    r"\W{0,4}(?:(?:forwarded(?: message)?|переслано|пересланное сообщение)(?: from| от)?\b"
    r"|originally posted by|сообщение от|quote=)|<(?=[^<>]{1,40}>)",
    re.IGNORECASE,
)


class Header(NamedTuple):
    """`rest` is the start of the message, where that is on the header's line.

    `is_stamp` says that the time comes first, so what looks like the author may be an army.
    """

    author: str
    rest: str = ""
    is_stamp: bool = False


def header_of(line: str) -> Header | None:
    if stamp := _STAMP.match(line):
        author = _AUTHOR.match(line, stamp.end())
        return Header(author[0] if author else "", line[(author or stamp).end() :], True)
    if quote := _QUOTE.match(line):
        author_text, *rest = re.split("[>:]", line[quote.end() :], maxsplit=1)
        return Header(author_text, "".join(rest))
    if mark := _AFTER_AUTHOR.search(line):
        after = _AFTER_AUTHOR.sub("", line[mark.end() :])
        if not any(map(str.isalnum, after)):
            return Header(line[: mark.start()])
        # With no colon it may be a remark, «если до 18:00 …», so none of it is skipped.
        return Header(line[: mark.start()], after) if after[0] == ":" else Header("", line)
    return None
