"""What bad input raises. The call that raises has changed nothing."""

from lowlands._names import printable


class LowlandsError(ValueError):
    """The base of every error that lowlands raises for a bad value."""

    def __init__(self, *args: object) -> None:
        # A message quotes files and names, and ends on a terminal.
        super().__init__(*(printable(arg) if isinstance(arg, str) else arg for arg in args))


class IllegalMoveError(LowlandsError):
    """A move that does not exist or cannot be played now."""


class InvalidStateError(LowlandsError):
    """A position or saved state that is damaged, impossible or of another game."""


class ComponentError(LowlandsError):
    """A component set that cannot be found, read or played with."""


class RecordError(LowlandsError):
    """A game record that is damaged or does not replay."""
