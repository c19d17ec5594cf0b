from dataclasses import dataclass

import pytest
from hypothesis import settings

from lowlands.cli import run

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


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
