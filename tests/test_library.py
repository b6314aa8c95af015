"""The host's library, and the short files that it and the pages write."""

import pytest

from rubezh.files.companies import COMPANIES, company_from, read_company
from rubezh.files.documents import Document
from rubezh.files.missions import MISSIONS, read_mission
from rubezh.files.writing import file_data, file_text

AWKWARD_NAMES = ["<b>", "=1+1", "../x", "..", "Я" * 80, "007", "null", "a: b, #c", "50% & ?"]


def company(name, count=3):
    return {"name": name, "platoons": [{"teams": [{"type": "rifles", "count": count}]}]}


@pytest.fixture
def host(serving):
    return {"authorization": f"Bearer {serving.key}"}


@pytest.mark.parametrize(
    ("read", "name"),
    [(read_company, name) for name in COMPANIES.names]
    + [(read_mission, name) for name in MISSIONS.names],
)
def test_what_ships_reads_back_equal(read, name):
    assert read(Document(file_text(read(name)))) == read(name)


def test_a_file_holds_only_what_differs_and_reads_back_equal():
    teams = [
        {"type": "rifles", "count": 1, "range": 16},
        {"type": "officer", "base": None, "rate": 0, "name": {"ru": "Связной"}},
        {"type": "carrier", "seats": None, "range": 7.5},
        {"kind": "infantry"},
    ]
    roster = company_from({"name": "No", "skill": "trained", "platoons": [{"teams": teams}]})
    short = ["rifles", teams[1], teams[2], {}]
    assert file_data(roster) == {"name": "No", "platoons": [{"teams": short}]}
    assert read_company(Document(file_text(roster))) == roster


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_any_name_is_written_saved_replaced_and_deleted(client, host, name):
    assert read_company(Document(file_text(company_from(company(name))))).name.en == name
    for count in (3, 4):
        answer = client.put("/api/library/companies", json=company(name, count), headers=host)
        assert answer.json() == {"name": name}
    assert client.get("/api/library", headers=host).json()["companies"][name] == company(name, 4)
    for status in (200, 422):
        answer = client.delete("/api/library/companies", params={"name": name}, headers=host)
        assert answer.status_code == status
    assert name not in client.get("/api/library", headers=host).json()["companies"]


def test_only_the_host_may_use_the_library(client):
    for headers in ({}, {"authorization": "Bearer wrong"}):
        answers = [
            client.get("/api/library", headers=headers),
            client.put("/api/library/companies", json=company("Guest"), headers=headers),
            client.delete("/api/library/companies?name=Guest", headers=headers),
        ]
        assert [answer.status_code for answer in answers] == [403] * 3


def test_nothing_is_saved_that_the_readers_refuse(client, host, tmp_path):
    on_disk = tmp_path / "company.yaml"
    on_disk.write_text(file_text(read_company("rifle")), encoding="utf-8")
    before = client.get("/api/library", headers=host).json()
    for kind, data, cause in (
        ("companies", company("Horde", 31), "too_large"),
        ("companies", str(on_disk), "unknown_company"),
        ("missions", company("Not a mission"), "missing"),
        ("games", company("Elsewhere"), "unknown_choice"),
    ):
        answer = client.put(f"/api/library/{kind}", json=data, headers=host)
        assert (answer.status_code, answer.json()["problems"][0]["cause"]) == (422, cause)
    assert client.get("/api/library", headers=host).json() == before
    for panel, key in (("roster", "company"), ("mission", "mission")):
        answer = client.post(f"/panel/{panel}", json={key: str(on_disk)})
        assert answer.json()["problems"][0]["cause"] == f"unknown_{key}"


def test_the_description_has_the_library_and_no_page(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"put", "delete"} == paths["/api/library/{kind}"].keys()
    assert all(path.startswith("/api/") for path in paths)
