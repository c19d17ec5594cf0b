"""The moves offered to a person at the terminal, and what they mean by what they type."""

import contextlib
import difflib
import re
from collections import defaultdict
from collections.abc import Collection
from typing import Any

import lowlands
from lowlands._catalog import guide_to
from lowlands._names import loose

_LONGEST_MENU = 36
# The likeness of two four-letter words that differ by one slip.
_NEAR = 0.75


def menu(view: lowlands.View[Any], moves: list[int], *, brief: bool) -> list[tuple[str, str, str]]:
    """Rows of number, name and label. A brief menu gives a large family of moves a single row."""
    numbers = {move: number for number, move in enumerate(view.legal_moves(), 1)}
    guide = guide_to(view.game)
    asides = guide.asides(view)
    kinds = {
        move: (view.game.move_name(move).partition(" ")[0], asides.get(move, "")) for move in moves
    }
    families: dict[tuple[str, str], list[int]] = defaultdict(list)
    for move in moves:
        families[kinds[move]].append(move)
    folded, height = set(), len(moves)
    # A game lists its main moves first, so the last families are the first to give way. Of moves
    # that share a word, those with an aside go before the others.
    words = [word for word, _ in families]
    for kind in sorted(families, key=lambda kind: (words.index(kind[0]), kind[1]), reverse=True):
        if brief and height > _LONGEST_MENU and len(families[kind]) > 3:
            folded.add(kind)
            height -= len(families[kind]) - 1

    def rest(move: int) -> str:
        """In one word, so that no line breaks within it. A hyphen may be typed for a space."""
        return view.game.move_name(move).partition(" ")[2].replace(" ", "-")

    rows = []
    for move in moves:
        word, aside = kind = kinds[move]
        if kind not in folded:
            label = ": ".join(filter(None, (view.label(move), guide.small_print(view, move))))
            rows.append((str(numbers[move]), view.game.move_name(move), label))
        elif move == families[kind][0]:
            listed = ", ".join(f"{numbers[one]}:{rest(one) or word}" for one in families[kind])
            rows.append(("", f"{word} ...", f"{aside}: {listed}" if aside else listed))
    return rows


def _begins(full: str, word: str) -> bool:
    return full == word if word.isdigit() else full.startswith(word)


def _abbreviated(words: list[str], names: dict[int, list[str]]) -> list[int]:
    """The names whose first words begin with the typed ones, or else those with such words."""

    def leads(name: list[str]) -> bool:
        return len(words) <= len(name) and all(map(_begins, name, words))

    def holds(name: list[str]) -> bool:
        rest = iter(name)
        return all(any(_begins(full, word) for full in rest) for word in words)

    leading = [move for move, name in names.items() if leads(name)]
    return leading or [move for move, name in names.items() if holds(name)]


def moves_meant(view: lowlands.View[Any], text: str) -> list[int]:
    """The legal moves that a number in the list, a name or an abbreviation could stand for."""
    legal = view.legal_moves()
    text = re.sub(r"(?<=\d)\.0+\b", "", text)
    if text.isdecimal():
        return [move for number, move in enumerate(legal, 1) if str(number) == text.lstrip("0")]
    text = guide_to(view.game).respelled(text)
    words = loose(text).split()
    try:
        named = view.game.parse_move(text)
    except lowlands.IllegalMoveError:
        names = {move: loose(view.game.move_name(move)).split() for move in legal}
        return _abbreviated(words, names) if words else []
    return [named] if named in legal else []


def _refusal(view: lowlands.View[Any], text: str, legal: list[str]) -> str | None:
    """Why the move that the text names is illegal. It may lack the first word of those on offer."""
    verbs = dict.fromkeys(name.partition(" ")[0] for name in legal)
    for name in (text, *(f"{verb} {text}" for verb in verbs)):
        with contextlib.suppress(lowlands.IllegalMoveError):
            return view.why_illegal(view.game.parse_move(name))
    return None


def objection(view: lowlands.View[Any], text: str, commands: Collection[str]) -> str:
    """Why the text is no legal move or, if it looks like a slip, what may have been meant."""
    legal = [view.game.move_name(move) for move in view.legal_moves()]
    if re.fullmatch(r"-*\d+(\.\d+)?", text):
        return f"The moves are numbered from 1 to {len(legal)}."
    if reason := _refusal(view, guide_to(view.game).respelled(text), legal):
        return f"{reason}."
    nearest = difflib.get_close_matches(loose(text[:100]), [*legal, *commands], 1, _NEAR)
    if not nearest:
        advice = "Type moves to list the moves, or help."
    elif nearest[0] in legal:
        advice = f"The nearest legal move is {nearest[0]!r}."
    else:
        advice = f"The nearest command is {nearest[0]!r}."
    return f"There is no move or command {text[:60]!r}. {advice}"
