"""`lowlands play`: seat people and bots, for a new game or a saved one."""

import os
import secrets
import shlex
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

import lowlands
from lowlands import _checks, _seats, _words, bots
from lowlands._files import faults_at, read_table
from lowlands._names import loose
from lowlands._record_file import is_record
from lowlands._seats import DEFAULT_BOT, HUMAN, is_human
from lowlands.cli import _terminal, common
from lowlands.cli._positions import given_flags, require_agreement, typed_position
from lowlands.cli._save_file import SaveFile


def _check_seat(spec: str) -> None:
    """A seat that is neither `human` nor a bot is most often a game, a file or a person's name."""
    is_file = spec.lower().endswith(".json")
    if is_human(spec) or (":" in spec and not is_file):
        return
    try:
        lowlands.NativeBot(spec)
    except lowlands.LowlandsError as error:
        games = {loose(name): name for name in lowlands.games()}
        if loose(spec) in games:
            advice = f"to choose that game, write --game {games[loose(spec)]}"
        elif is_file:
            advice = f"to play on from a saved game, write --resume {shlex.quote(spec[:200])}"
        else:
            advice = f"{error}; for a person, write {shlex.quote(f'{HUMAN}:{spec[:60]}')}"
        raise lowlands.LowlandsError(advice) from None


def _filled(seats: list[str], players: int, bot: str | None) -> list[str]:
    if len(seats) > players:
        raise lowlands.LowlandsError(f"{len(seats)} seats are named, and the game has {players}")
    seats = seats or [HUMAN]
    return seats + [bot or DEFAULT_BOT] * (players - len(seats))


def _saved_seats(record: lowlands.Record[Any], bot: str | None) -> list[str]:
    """A file may name built-in bots only: `module:Class` would let it run code."""
    seats = []
    saved = _seats.saved_seats(record.tags, record.game.players, bot or DEFAULT_BOT)
    for seat, spec in enumerate(saved):
        if not is_human(spec):
            try:
                spec = bot or lowlands.NativeBot(spec).spec
            except lowlands.LowlandsError:
                raise lowlands.LowlandsError(
                    f"seat {seat} was played by {spec[:60]!r}, which is not built in: "
                    "name the seats or --bot to resume"
                ) from None
        seats.append(spec)
    return seats


def _resumed(
    path: Path, seats: list[str] | None, bot: str | None
) -> tuple[lowlands.Record[Any], list[str]]:
    """The record and its seats. A seat that changes hands changes its name."""
    record = lowlands.Record.load(path)
    if record.state.is_terminal:
        raise lowlands.LowlandsError(f"{path}: the game is over; lowlands replay shows it")
    seats = _filled(seats, record.game.players, bot) if seats else _saved_seats(record, bot)
    names = list(record.names)
    for seat, spec in enumerate(seats):
        before = record.tags.get(_seats.seat_tag(seat), HUMAN)
        if spec != before and not (loose(spec) == HUMAN and is_human(before)):
            names[seat] = _seats.name_of(spec, seat)
    return lowlands.Record.from_dict(record.to_dict() | {"names": names}), seats


def _dealt_on(
    path: Path, given: dict[str, Any], components: str | None, seed: int
) -> lowlands.State[Any] | None:
    """The position that a file holds, with its unknown cards dealt, or None for a record."""
    # A record is read again once it is claimed, and a pipe can be read only once.
    table = read_table(path, lowlands.RecordError) if path.is_file() else {}
    if is_record(table) or "position" not in map(loose, table):
        return None
    with faults_at(path):
        known = typed_position(table, given, components)
        require_agreement(known.game, given, components)
        if known.is_terminal:
            raise lowlands.LowlandsError("the game is over")
    if isinstance(known, lowlands.View):
        dealt: lowlands.State[Any] = known.sample(seed)
        return dealt
    has_luck = any(loose(key) == "generator" for key in table)
    return known.copy(None if has_luck else seed, chance="sampled")


def _bots(seats: list[str], seed: int) -> dict[int, lowlands.Bot]:
    """No bot is handed the deal's own seed, or one that leads back to it."""
    seated = {}
    for seat, drawn in _seats.built_in_seeds(seats, seed).items():
        source = bots.resolve(seats[seat])
        own = drawn if bots.is_built_in(source) else bots.seed_for(seed, 0, seat)
        seated[seat] = bots.instantiate(source, own, seats[seat])
    return seated


def _sit_down(
    record: lowlands.Record[Any], seated: dict[int, lowlands.Bot], file: SaveFile
) -> None:
    from lowlands.cli._sitting import Sitting

    seating = _words.seating(record.names)
    print(f"{common.describe(record.game)}: {seating}. The game is saved as {file.path}.")
    try:
        Sitting(record, seated, file).play()
    except EOFError:
        pass
    finally:
        # Ctrl-C may have come in the middle of a move. This rebuilds the state from whole moves.
        record.undo(0)
        record.save(file.path)
        page = shlex.quote(f"{file.path.stem}.html")
        command = f"replay --html {page}" if record.state.is_terminal else "play --resume"
        print(f"\nSaved. Next: lowlands {command} {shlex.quote(str(file.path))}")


def play(
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            help="Who plays, in seat order: human, human:NAME or a bot. By default one human.",
            show_default=False,
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option("--game", help=f"One of {', '.join(lowlands.games())}.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(help="By default the seats named, or the game's own number.")
    ] = None,
    bot: Annotated[
        str | None, typer.Option(help=f"The bot in each seat not named. By default {DEFAULT_BOT}.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=_checks.MAX_SEED, help="By default a new deal.")
    ] = None,
    components: common.Components = None,
    option: common.Options = None,
    rules_version: common.RulesVersion = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default lowlands-1.json or the like.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play on from a record or a position.")
    ] = None,
) -> None:
    """Play in the terminal, against bots or each other. The game is saved as it goes."""
    for spec in seats or ():
        _check_seat(spec)
    luck = secrets.randbits(64) if seed is None else seed
    given = given_flags(name, players, rules_version)
    if start := resume and _dealt_on(resume, given, components, luck):
        if option:
            raise lowlands.LowlandsError("a position has its own options")
        # The game is saved as a new record, and the position stays as it was typed.
        resume = None
    with closing(SaveFile()) as file:
        if resume is None:
            count = len(seats) if players is None and seats and len(seats) > 1 else players
            start = start or common.load_game(
                name or common.DEFAULT_GAME, count, components, option, rules_version
            ).new_state(luck)
            seats = _filled(seats or [], start.game.players, bot)
            names = [_seats.name_of(spec, seat) for seat, spec in enumerate(seats)]
            record = lowlands.Record(start, names, {_seats.SEED_TAG: str(luck)})
        else:
            if any(
                given is not None for given in (name, players, seed, components, option or None)
            ):
                raise lowlands.LowlandsError("a resumed game keeps its rules, components and deal")
            if save is None or os.path.realpath(save) == os.path.realpath(resume):
                file.resume(resume)
            record, seats = _resumed(resume, seats, bot)
            common.require_rules(resume, record.game.rules_version, rules_version)
        record.tags |= _seats.tags_of(seats)
        with _terminal.lent_to_bots(keeps_stdout=False):
            seated = _bots(seats, _seats.saved_seed(record.tags))
        # A place that cannot be written to is refused now, not after an hour's play.
        if path := save or resume:
            file.save_as(record, path)
        else:
            file.begin(record)
        _sit_down(record, seated, file)
