"""Move names and bot specs."""

import lowlands
from fuzz import samples
from fuzz.campaign import short_and_long
from fuzz.texts import garbled
from lowlands import IllegalMoveError, LowlandsError
from lowlands._names import loose

SPECS = [
    "random",
    "greedy",
    "ismcts:iterations=3",
    "ismcts:iterations=4,trees=2,threads=2,exploration=0.5,horizon=1",
    "ismcts:seconds=0.001,iterations=2",
    "beam:width=1,threads=2",
]


@short_and_long
def test_move_names(game, campaign):
    def case(rng):
        state = rng.choice(samples.states(game)).copy()
        anything = range(game.num_moves + game.num_outcomes)
        typed = garbled(game.move_name(rng.choice(state.legal_moves() or anything)), rng)
        campaign.trail.append(ascii(typed))
        move, before = campaign.attempt(game.parse_move, typed, IllegalMoveError), state.copy()
        reason = state.why_illegal(typed)
        try:
            state.apply(typed)
        except IllegalMoveError:
            assert reason
            assert state == before
        else:
            assert not reason
            assert state == before.child(move)

    campaign.run(case, 40, share=0.2)


def is_quick(spec):
    """Whether the spec still has one of the small budgets above."""
    settings = spec.lower().replace(":", ",").split(",")
    return not loose(spec).startswith(("ismcts", "beam")) or any(
        setting in ("iterations=2", "iterations=3", "iterations=4") for setting in settings
    )


@short_and_long
def test_bot_specs(game, campaign):
    decisions = [state for state in samples.states(game) if state.current_player >= 0]

    def case(rng):
        spec, state = garbled(rng.choice(SPECS), rng), rng.choice(decisions)
        campaign.trail.append(ascii(spec))
        bot = campaign.attempt(lowlands.NativeBot, spec, LowlandsError)
        if bot and is_quick(spec):
            assert state.is_legal(bot.choose(state.view(state.current_player)))

    campaign.run(case, 30, share=0.2)
