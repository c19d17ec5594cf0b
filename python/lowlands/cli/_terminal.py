"""The standard streams. All that a command prints passes through `plain` here."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast

import rich.console
from rich.segment import Segment

from lowlands._names import printable

_STDOUT, _STDERR = 1, 2


def plain(text: str) -> str:
    """Lines with their controls spelt out, as JSON and TOML spell them in a string."""
    return "\n".join(map(printable, text.split("\n")))


class _PlainStream:
    def __init__(self, stream: TextIO) -> None:
        self.unguarded = stream

    def write(self, text: str) -> int:
        self.unguarded.write(plain(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)


def _unguarded(stream: TextIO) -> TextIO:
    return getattr(stream, "unguarded", stream)


class Console(rich.console.Console):
    """It writes colours of its own, so its text is made plain before they are added."""

    def __init__(self, *, stderr: bool = False) -> None:
        # Markup is off, so that names from a user's file stay text.
        file = _unguarded(sys.stderr if stderr else sys.stdout)
        super().__init__(file=file, markup=False, highlight=False, emoji=False)

    def render(self, *arguments: Any, **keywords: Any) -> Iterable[Segment]:
        for text, style, control in super().render(*arguments, **keywords):
            yield Segment(text if control else plain(text), style, control)

    def clear_with_scrollback(self) -> None:
        if self.is_terminal:
            self.file.write("\x1b[H\x1b[2J\x1b[3J")


@contextmanager
def guarded() -> Iterator[None]:
    """A closed stream is the null device, and what an encoding lacks is a question mark."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
        reconfigure(getattr(sys, name), errors="replace")
    with (
        redirect_stdout(cast(TextIO, _PlainStream(sys.stdout))),
        redirect_stderr(cast(TextIO, _PlainStream(sys.stderr))),
    ):
        yield


def reconfigure(stream: Any, **settings: str) -> None:
    """A program that calls `run` may have streams in memory, or input that it has begun to read."""
    with suppress(AttributeError, OSError):
        stream.reconfigure(**settings)


@contextmanager
def lent_to_bots(*, keeps_stdout: bool) -> Iterator[None]:
    """A user's bot prints what it likes, but to standard error if the report is for a program."""
    with ExitStack() as undo:
        if keeps_stdout:
            # Workers and compiled code write to the descriptor itself.
            report = os.dup(_STDOUT)
            undo.callback(os.close, report)
            undo.callback(os.dup2, report, _STDOUT)
            undo.callback(sys.stdout.flush)
            os.dup2(_STDERR, _STDOUT)
        undo.enter_context(redirect_stdout(_unguarded(sys.stderr if keeps_stdout else sys.stdout)))
        undo.enter_context(redirect_stderr(_unguarded(sys.stderr)))
        yield


def settle(*, keeps_stdout: bool) -> None:
    """Before the process ends: Python's own last flush would complain of a stream that failed."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    if keeps_stdout:
        # A bot may still print on its way out.
        os.dup2(_STDERR, _STDOUT)
