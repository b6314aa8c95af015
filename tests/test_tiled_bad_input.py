"""Tiled files that are wrong, damaged or too large."""

import base64
import os
import random
import re

import pytest
from tiled_support import (
    LAND,
    PACKERS,
    WRITERS,
    as_json,
    as_xml,
    chart,
    layer,
    notes_of,
    objects,
    patch,
    properties,
    read,
)

import rubezh
from rubezh.app.language import error_text, speaker_for
from rubezh.files.documents import Document
from rubezh.files.maps import draft_from

GOOD = as_xml(chart(layer("12 34")))
ODD_VALUES = (
    "", "0", "-1", "1.5", "1e999", "nan", "99999999999", "9" * 5000, "x", "true", "null", "[]",
    "{}", "[[1]]", '{"x": 1}', '"\\ud800"', '"\\u0000\\u202e"', '"[b]<i>"', "4294967295", "-1e10",
)  # fmt: skip


def nested(depth):
    return {"type": "group", "layers": [nested(depth - 1)]} if depth else layer("1")


def bomb(packing):
    data = base64.b64encode(PACKERS[packing](bytes(20_000_000))).decode()
    return chart(layer("1", packing, data=data))


def far_apart():
    return chart(layer(chunks=[patch([[1]], x=-5, y=0), patch([[1]], x=10**9, y=2)]), infinite=1)


@pytest.mark.parametrize("ending", WRITERS)
@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            lambda: chart(layer("1"), orientation="orthogonal"),
            "is “orthogonal”, and a campaign needs",
        ),
        (lambda: chart(layer("1"), orientation="isometric"), "is “isometric”"),
        (lambda: chart(layer("1"), staggeraxis="z"), "staggeraxis: unknown value “z”"),
        (lambda: chart(layer("00")), "no tile layer has a tile"),
        (lambda: chart(layer("11", width="wide")), "width: must be a whole number, not “wide”"),
        (lambda: chart(layer("11", width=3)), "“ground” does not have as many cells"),
        (lambda: chart(layer("11", data=[1, -1])), "“ground” is damaged"),
        (lambda: chart(layer("11", "zlib", data="eJxjZA==")), "“ground” is damaged"),
        (lambda: chart(layer("11", "zstd", data="AAAA")), "“ground” is damaged"),
        (lambda: chart(layer("11", "gzip", compression="lzma")), "unknown value “lzma”"),
        (lambda: bomb("gzip"), "does not have as many cells"),
        (lambda: bomb("zstd"), "does not have as many cells"),
        (lambda: chart(layer("1", width=10**5, height=10**5)), "the limit is 2000000"),
        (lambda: chart(*[layer("1")] * 101), "too many layers"),
        (lambda: chart(nested(21)), "nested too deeply"),
        (lambda: chart(layer([range(n, n + 91) for n in range(1, 1001, 91)])), "different tiles"),
        (lambda: chart(layer("1"), properties=properties(a=0) * 201), "most allowed is 200"),
        (far_apart, r"from \(-5, 0\) to \(1000000000, 2\)"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(folder, ending, data, words):
    (folder / f"a.{ending}").write_text(WRITERS[ending](data()))
    place = r", line \d+" if ending == "tmx" else ""
    with pytest.raises(rubezh.BadInputError, match=rf"^a\.{ending}{place}: .*{words}"):
        rubezh.load_map(f"a.{ending}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GOOD[:-20], "broken_xml"),
        (as_json(chart(layer("1")))[:-20], "broken_json"),
        (as_xml(LAND, "tileset"), "only_a_tileset"),
        (as_json(LAND), "only_a_tileset"),
        ("<html/>", "not_a_map"),
        ("", "not_a_map"),
        ("<map>" + "<group>" * 1000, "too_deep"),
        ('{"a": ' * 50_000, "too_deep"),
        ("<map>" + "<a/>" * 100_001, "too_many_values"),
        (GOOD + " " * 8_000_000, "file_too_large"),
        ('<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>', "xml_entities"),
        ('<!DOCTYPE map [<!ENTITY a SYSTEM "a.tmx">]><map>&a;</map>', "xml_entities"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_map_is_refused(folder, text, cause):
    (folder / "a.tmx").write_text(text)
    with pytest.raises(rubezh.BadInputError) as refused:
        rubezh.load_map("a.tmx")
    assert [(each.source, each.cause) for each in refused.value.problems] == [("a.tmx", cause)]


def test_an_old_maps_doctype_is_not_followed(folder):
    (folder / "map.dtd").write_text('<!ATTLIST map staggerindex CDATA "even">')
    text = GOOD.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map').replace("staggerindex", "a")
    (folder / "a.tmx").write_text(text)
    assert rubezh.load_map("a.tmx").to_dict()["layout"] == "flat_odd"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_no_tileset(folder):
    os.mkfifo("land.tsx")
    (folder / "a.tmx").write_text(as_xml(chart(layer("1"), tileset={"source": "land.tsx"})))
    assert notes_of(rubezh.load_map("a.tmx")) == ["tileset_missing"]


def rich_map(encoding):
    tile = {"id": 4, "image": "a.png", "properties": properties(biome={"kind": "hill"})}
    things = objects(
        {
            "name": "Osk",
            "x": 16,
            "y": 14,
            "gid": 1,
            "rotation": 5,
            "properties": properties(points=1),
        },
        {"text": {"text": "Брод"}, "x": 40, "y": 28, "polygon": [{"x": 1, "y": 2}]},
    )
    chunked = layer(None, encoding, chunks=[patch([[5, 6]], encoding, x=-1, y=0)])
    group = {"type": "group", "offsetx": 1, "layers": [chunked, things]}
    tileset = LAND | {"tiles": [*LAND["tiles"], tile], "columns": 2}
    return chart(layer("12 34", encoding), group, tileset=tileset, properties=properties(name="A"))


def damaged(text, dice):
    for _ in range(dice.randint(1, 2)):
        values = list(re.finditer(r'(?<==")[^"]*|(?<=": )[^\[{,\n]+|\[[^][]*\]|\{[^{}]*\}', text))
        start = dice.randrange(len(text))
        if dice.random() < 0.8 and values:
            start, end = dice.choice(values).span()
            text = text[:start] + dice.choice(ODD_VALUES) + text[end:]
        else:
            text = text[:start] + text[dice.randrange(len(text)) :][:20] + text[start + 9 :]
    return text


@pytest.mark.parametrize("ending", WRITERS)
def test_a_damaged_map_is_refused_in_words_or_makes_a_sound_scenario(ending):
    dice, outcomes = random.Random(ending), set()
    texts = [WRITERS[ending](rich_map(encoding)) for encoding in ("csv", *PACKERS)]
    for _ in range(400):
        try:
            hex_map = read(damaged(dice.choice(texts), dice), ending, "rest=plain")
        except rubezh.BadInputError as error:
            assert error_text(speaker_for("ru"), error).encode()
            outcomes.add(error.problems[0].cause)
            continue
        assert hex_map.export("text").encode()
        written = Document(hex_map.export("yaml")).data()
        assert draft_from(written) == hex_map.read.draft
        outcomes.add("read")
    assert {"read", "damaged_layer", "not_whole", "not_number"} <= outcomes
