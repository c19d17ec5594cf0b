"""The manual's code runs, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
SAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name_of(page):
    return str(page.relative_to(ROOT))


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if SAMPLE.search(text_of(p))], ids=name_of)
def test_the_samples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, namespace = text_of(page), {"__name__": "__main__"}
    for sample in SAMPLE.finditer(text):
        # Padded, so that a traceback gives the line of the page.
        source = "\n" * text.count("\n", 0, sample.start(1)) + sample[1]
        exec(compile(source, page, "exec"), namespace)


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
