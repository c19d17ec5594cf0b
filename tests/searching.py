"""The searches that the comparisons with every game's reference share."""


def moved(state, move):
    """The child. A move that changes nothing would otherwise pass for a transposition."""
    child = state.child(move)
    assert child.key() != state.key(), f"{state}\nmove {move} changes nothing"
    return child


def line_ends(start, steps, is_end):
    """The positions at which a line from `start` first meets `is_end`, a step at a time."""
    ends, seen, waiting = set(), set(), [start]
    while waiting:
        for after in set(steps(waiting.pop())) - seen:
            seen.add(after)
            if is_end(after):
                ends.add(after)
            else:
                waiting.append(after)
    return ends


def turn_results(state, **options):
    """All the results of `expand_turn`, which must be distinct."""
    found = state.expand_turn(**options)
    assert found.complete.all()
    results = list(found.states)
    assert len({result.key() for result in results}) == len(results)
    return results
