"""The moves offered to a person at the terminal, and what they mean by what they type."""

import difflib
from collections import defaultdict
from collections.abc import Collection
from typing import Any

import lowlands
from lowlands.components import fold

_LONGEST_MENU = 36


def menu(view: lowlands.View[Any], moves: list[int], *, brief: bool) -> list[tuple[str, str, str]]:
    """Rows of number, name and label. A brief menu gives a large family of moves a single row."""
    numbers = {move: number for number, move in enumerate(view.legal_moves(), 1)}
    families: dict[str, list[int]] = defaultdict(list)
    for move in moves:
        families[view.game.move_name(move).partition(" ")[0]].append(move)
    folded, height = set(), len(moves)
    # A game lists its main moves first, so the last families are the first to give way.
    for word, family in reversed(families.items()):
        if brief and height > _LONGEST_MENU and len(family) > 3:
            folded.add(word)
            height -= len(family) - 1

    def rest(move: int) -> str:
        """In one word, so that no line breaks within it. A hyphen may be typed for a space."""
        return view.game.move_name(move).partition(" ")[2].replace(" ", "-")

    rows = []
    for move in moves:
        name = view.game.move_name(move)
        word = name.partition(" ")[0]
        if word not in folded:
            label = ": ".join(filter(None, (view.label(move), view._small_print(move))))
            rows.append((str(numbers[move]), name, label))
        elif move == families[word][0]:
            listed = ", ".join(f"{numbers[one]}:{rest(one) or word}" for one in families[word])
            rows.append(("", f"{word} ...", listed))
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
    legal, words = view.legal_moves(), fold(text).split()
    if text.isdecimal():
        return [move for number, move in enumerate(legal, 1) if str(number) == text.lstrip("0")]
    try:
        named = view.game.parse_move(text)
    except lowlands.IllegalMoveError:
        names = {move: view.game.move_name(move).split() for move in legal}
        return _abbreviated(words, names) if words else []
    return [named] if named in legal else []


def objection(view: lowlands.View[Any], text: str, commands: Collection[str]) -> str:
    """Why the text is no legal move, and the nearest thing that is."""
    legal = [view.game.move_name(move) for move in view.legal_moves()]
    if text.lstrip("-").isdecimal():
        return f"The moves are numbered from 1 to {len(legal)}."
    typed, names = fold(text[:100]), {fold(name): name for name in legal}
    try:
        reason = view.why_illegal(view.game.parse_move(text))
    except lowlands.IllegalMoveError:
        reason = f"There is no move or command {text[:60]!r}"
        nearest = difflib.get_close_matches(typed, [*names, *commands], n=1)
        if nearest and nearest[0] not in names:
            return f"{reason}. The nearest command is {nearest[0]!r}."
    nearest = difflib.get_close_matches(typed, names, n=1, cutoff=0)
    return f"{reason}. The nearest legal move is {names[nearest[0]]!r}."
