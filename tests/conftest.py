import io
import json
import shutil
import signal
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

import lowlands
from lowlands.cli import run
from support import SETTINGS, describe

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl-C ignored, and several tests send it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Finished:
    status: int
    out: str
    err: str

    def refusal(self):
        """The one line that bad input gets."""
        assert self.status == 2, self
        assert self.err.count("\n") == 1, self.err
        return self.err


@pytest.fixture
def cli(capsys):
    """Runs `lowlands ARGUMENTS` in this process."""

    def call(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Finished(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session", params=lowlands.games())
def game(request):
    """Each game at its default settings."""
    return lowlands.load(request.param)


@pytest.fixture(scope="session", params=SETTINGS, ids=describe)
def variant(request):
    """Each game for each number of players, and with each option that changes its rules."""
    name, settings = request.param
    return lowlands.load(name, **settings)


@pytest.fixture
def serve(cli, monkeypatch):
    """The replies of the command to some bytes."""

    def call(data, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        done = cli("serve", *arguments)
        assert (done.status, done.err) == (0, "")
        return [json.loads(line) for line in done.out.splitlines()]

    return call


@pytest.fixture
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        pytest.skip("pages are tested in Chromium, and there is none on the PATH")
    from playwright.sync_api import sync_playwright

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path) as browser,
    ):
        yield browser


@pytest.fixture
def tab(chromium):
    return chromium.new_context(offline=True).new_page()
