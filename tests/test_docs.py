"""The docs' examples run, and their links lead somewhere."""

import doctest
import re
import shlex
import subprocess
import sys

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(yaml|text|console|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(text_of(p))], ids=name_of)
def test_examples_give_what_the_page_says(page, command, folder):
    for kind, block in BLOCK.findall(text_of(page)):
        if kind == "yaml":
            (folder / block.split()[1]).write_text(block, encoding="utf-8")
        elif kind == "text":
            (folder / block.split()[1]).write_text(block.partition("\n")[2], encoding="utf-8")
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(block, {}, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed
        else:
            for run in block.split("$ rubezh ")[1:]:
                words, _, shown = run.partition("\n")
                _, printed, errors = command(*shlex.split(words))
                matches = doctest.OutputChecker().check_output
                assert matches(shown, printed + errors, doctest.ELLIPSIS), printed + errors


def test_links_lead_to_files():
    links = [(p, link) for p in PAGES for link in re.findall(r"\]\(([^)#]+)", text_of(p))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"^python3 .*pytest$", text_of(ROOT / "README.md"), re.MULTILINE)[0]
    assert command in text_of(ROOT / ".ci/run")


@pytest.mark.skipif(sys.platform == "win32", reason="some need `resource`")
def test_every_benchmark_can_be_loaded():
    """But those that need SciPy or Schemathesis."""
    left_out = "fit_link", "fuzz_hooks"
    names = ", ".join(
        file.stem for file in (ROOT / "benchmarks").glob("*.py") if file.stem not in left_out
    )
    command = [sys.executable, "-c", f"import {names}"]
    run = subprocess.run(command, cwd=ROOT / "benchmarks", capture_output=True, text=True)
    assert run.stderr == ""
