"""What the site needs from outside docs/: other files of the repository, and compiled docstrings.

MkDocs loads the `on_` functions as hooks, and mkdocstrings loads the classes as extensions.
"""

import os
import re
from pathlib import Path
from typing import Any

import griffe
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from lowlands import _core

DOCS = Path(__file__).resolve().parent
ROOT = DOCS.parent
TOP_PAGES = ("CHANGELOG.md", "CONTRIBUTING.md")
LISTINGS = ("examples/**/*.*", "src/c/include/*.h", "js/*.ts", "js/example/*.js")
LANGUAGES = {".py": "python", ".c": "c", ".h": "c", ".cpp": "cpp", ".hpp": "cpp", ".toml": "toml"}
LANGUAGES |= {".js": "js", ".ts": "ts"}
# The path of a link that leaves docs/, or of any link on a page from the top of the repository.
OUTWARD_LINK = re.compile(r"(?<=\]\()(?:\.\./|docs/)[^)#]*")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Adds the pages at the top of the repository, and a listing of each example."""
    for name in TOP_PAGES:
        files.append(File.generated(config, name, abs_src_path=str(ROOT / name)))
    for path in sorted(path for pattern in LISTINGS for path in ROOT.glob(pattern)):
        if language := LANGUAGES.get(path.suffix):
            name = path.relative_to(ROOT).as_posix()
            text = f"# {name}\n\n````{language}\n{path.read_text('utf-8')}````\n"
            level = InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, f"{name}.md", content=text, inclusion=level))
    return files


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    """Links are written to work in the repository. This points them at the site's pages."""
    name = page.file.src_uri
    folder = ROOT if name in TOP_PAGES else (DOCS / name).parent

    def on_site(link: re.Match[str]) -> str:
        target = (folder / link[0]).resolve()
        if not target.is_relative_to(DOCS):
            target = DOCS / f"{str(target.relative_to(ROOT)).removesuffix('.md')}.md"
        return os.path.relpath(target, (DOCS / name).parent)

    return OUTWARD_LINK.sub(on_site, markdown)


class Properties(griffe.Extension):
    """`follows` makes a property, which cannot be told from the source."""

    def on_function_instance(self, *, func: griffe.Function, **_: Any) -> None:
        if any(one.callable_path == "lowlands._reading.follows" for one in func.decorators):
            shown = griffe.Attribute(
                func.name, annotation=func.returns, lineno=func.lineno, docstring=func.docstring
            )
            func.parent.set_member(func.name, shown)


class CompiledDocstrings(griffe.Extension):
    """The stub of the core has the signatures, and only the compiled module has the docstrings."""

    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        for name in ("State", "View"):
            # Position repeats some of the compiled members, for the type checker.
            for kind in (pkg["_core"][name], pkg["_core._Position"], pkg["position.Position"]):
                for member in kind.members.values():
                    # The stub has a private alias for this type.
                    if member.is_function and "move" in member.parameters:
                        member.parameters["move"].annotation = griffe.ExprName("Move", pkg)
                    compiled = getattr(getattr(_core, name), member.name, None)
                    if member.name[0] != "_" and compiled is not None:
                        # pybind11 puts a signature first.
                        text = re.sub(rf"\A{member.name}\(.*", "", compiled.__doc__ or "")
                        member.docstring = griffe.Docstring(text.strip(), parent=member)
