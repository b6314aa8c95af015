"""What stands before an order's first word: bullets, numbering, bold type, or “salt:”."""

import re

_TAGS = re.compile(r"\[/?[biu]\]", re.IGNORECASE)
_BULLET = r"(?:[^\w?~❓❔❌❎✖✗✘🚫⛔🛑👎]|[_①-⑳ℹ])*"
_NUMBERS = (
    r"\d{1,3}(?:\.\d)?(?:\)|\.(?!\d))",
    r"\d{1,3}(?:\t|:\s|\s[-–—]\s(?![яй]\b))",
    r"(?<=[#№])\d{1,3}\s(?=\d)",
    r"\d(?:\.|\ufe0f?\u20e3)",
    r"[a-zа-я]\)",
)
_NUMBERING = re.compile(f"{_BULLET}(?:(?:{'|'.join(_NUMBERS)}){_BULLET})?", re.IGNORECASE)
SALT = re.compile(r"(?:salt|соль)(?:[*_]*\s*[:=](?:\*\*(?=\s))?|\s+[-–—]\s|\s*$)", re.IGNORECASE)


def untagged(text: str) -> str:
    return _TAGS.sub("", text)


def unnumbered(text: str) -> str:
    found = _NUMBERING.match(text)
    return text[found.end() :] if found else text


def unmarked(text: str) -> str:
    return unnumbered(untagged(text))
