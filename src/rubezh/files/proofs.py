"""What a report claims about its dice: in its JSON, or in the proof at the foot of a post."""

import binascii
import json
import re
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from rubezh.campaign.verification import Proof
from rubezh.core.refusals import refusal
from rubezh.files.rulesets import with_rules
from rubezh.files.validation import validated

MAX_REPORT_BYTES = 5_000_000
_LINE, _WORD = 900, 50  # forums break up longer words
_PART = re.compile(r"rbz(\d{1,4})of(\d{1,4}):([a-z2-7\s]+);")
Json = dict[str, Any]


def claims_of(report: Json) -> Json:
    """A report's JSON in the shape of a `Proof`."""
    try:
        dice = report["dice"]
        return {
            **{key: report[key] for key in ("turn", "edition", "lang", "rules")},
            "secret": dice["secret"],
            "salts": dice["salts"],
            "claims": list(_claims(report["entries"])),
        }
    except (LookupError, TypeError, AttributeError):
        raise refusal("not_a_report") from None


def _claims(entries: list[Json]) -> Iterator[Json]:
    def pool(name: str, roll: Json) -> Json:
        return {
            "name": name,
            "sides": roll["sides"],
            "count": len(roll["faces"]),
            "faces": roll["faces"],
        }

    for entry in entries:
        if toss := entry.get("toss"):
            yield {"name": toss["name"], "edition": toss["edition"], "pools": [pool("0", toss)]}
        elif "log" in entry:
            rolls = [event["roll"] for event in entry["log"] if event["roll"]]
            yield {key: entry[key] for key in ("name", "edition", "inputs", "log")} | {
                "parties": [party["name"] for party in entry["parties"]],
                "advances": entry["advances"] or "",
                "pools": [pool(roll["pool"], roll) for roll in rolls if roll["faces"]],
            }


def proof_lines(report: Json) -> tuple[str, ...]:
    """For the foot of a post. They hold no die: those are checked where the post shows them."""
    proof = claims_of(report)
    for claim in proof["claims"]:
        claim.pop("log", None)
        for pool in claim["pools"]:
            del pool["faces"]
    packed = zlib.compress(json.dumps(proof, ensure_ascii=False, separators=(",", ":")).encode(), 9)
    lines = wrap(b32encode(packed).decode().lower().rstrip("="), _LINE)
    return tuple(
        f"rbz{n}of{len(lines)}:{' '.join(wrap(line, _WORD))};" for n, line in enumerate(lines, 1)
    )


def read_proof(text: str) -> tuple[Proof, bool]:
    """The proof, and whether it came from a post."""
    is_post = not text.lstrip().startswith("{")
    try:
        data = _unpacked(text) if is_post else claims_of(json.loads(text))
    except (binascii.Error, zlib.error, json.JSONDecodeError, UnicodeDecodeError, RecursionError):
        raise refusal("damaged_report") from None
    if not isinstance(data, dict):
        raise refusal("damaged_report")
    return validated(Proof, with_rules(data, None)), is_post


def _unpacked(text: str) -> object:
    found = _PART.findall(text)
    if not found:
        raise refusal("no_proof")
    parts = {int(number): "".join(part.split()) for number, _, part in found}
    if len(found) != len(parts):
        raise refusal("several_reports")
    if sorted(parts) != list(range(1, int(found[0][1]) + 1)):
        raise refusal("damaged_report")
    packed = "".join(parts[number] for number in sorted(parts)).upper()
    content = b32decode(packed + "=" * (-len(packed) % 8))
    return json.loads(zlib.decompressobj().decompress(content, MAX_REPORT_BYTES))
