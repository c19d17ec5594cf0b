"""Component sets and rule options."""

import lowlands
from fuzz import samples
from fuzz.campaign import short_and_long
from fuzz.exercise import exercise_game
from fuzz.trees import CHANGES, Corpus
from lowlands import LowlandsError

CHANGES_A_CASE = 6


@short_and_long
def test_components(game, campaign):
    corpus = samples.component_sets(game.name)

    def case(rng):
        own = rng.choice(samples.variants(game.name))
        tree = rng.choice(corpus.trees)

        def load(components):
            return lowlands.load(game.name, own.players, components, **own.options)

        changes = CHANGES + [samples.stated_limits(game.name, load, LowlandsError, 4)] * 20
        campaign.trail.append(repr(own))
        custom = own
        for _ in range(CHANGES_A_CASE):
            changed, told = corpus.changed(tree, rng, changes)
            campaign.trail.append(told)
            if loaded := campaign.attempt(load, changed, LowlandsError):
                tree, custom = changed, loaded
                custom.soak(1, rng.getrandbits(32))
            else:
                campaign.trail.pop()
        exercise_game(custom, rng)

    campaign.run(case, 2, share=0.15)


@short_and_long
def test_options(game, campaign):
    settings = [{"players": own.players, **own.options} for own in samples.variants(game.name)]
    corpus = Corpus(settings)

    def load(given):
        return lowlands.load(game.name, **given)

    def case(rng):
        custom = None
        for _ in range(CHANGES_A_CASE):
            changed, _ = corpus.changed(rng.choice(settings), rng)
            campaign.trail.append(ascii(changed))
            # Only the number of players is an argument with a type of its own.
            is_number = type(changed.get("players")) is int
            errors = LowlandsError if is_number else (LowlandsError, TypeError)
            custom = campaign.attempt(load, changed, errors) or custom
        if custom:
            exercise_game(custom, rng)

    campaign.run(case, 1, share=0.1)
