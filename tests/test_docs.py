"""The manual's code runs, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import lowlands
from lowlands._catalog import PACKAGES

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
# A block of text right after a sample is what it prints.
SAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)


def name_of(page):
    return str(page.relative_to(ROOT))


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if SAMPLE.search(text_of(p))], ids=name_of)
def test_the_samples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text, namespace = text_of(page), {"__name__": "__main__"}
    for sample in SAMPLE.finditer(text):
        # Padded, so that a traceback gives the line of the page.
        source = "\n" * text.count("\n", 0, sample.start(1)) + sample[1]
        exec(compile(source, page, "exec"), namespace)
        printed = capsys.readouterr().out
        assert sample[2] is None or printed == sample[2]


def test_the_reference_has_every_public_name():
    pages = "".join(map(text_of, (ROOT / "docs" / "reference").glob("*.md")))
    listed = set(re.findall(r"^::: lowlands\.(\S+)", pages, re.MULTILINE))
    assert {*lowlands.__all__, *PACKAGES.values()} - listed == set()


def test_the_guide_quotes_pig_as_it_is():
    guide = text_of(ROOT / "docs" / "adding-a-game.md")
    source = " ".join(text_of(ROOT / "examples" / "pig" / "game.hpp").split())
    quotes = re.findall(r"^```cpp\n(.*?)^```", guide, re.MULTILINE | re.DOTALL)
    assert quotes
    assert [quote for quote in quotes if " ".join(quote.split()) not in source] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", text_of(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
