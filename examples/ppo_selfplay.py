"""Train a policy by self-play in NumPy and SciPy until it beats `greedy`, and enter it in a league.

The method is PPO (Schulman and others, 2017), with one network for every seat. It is kickstarted
(Schmitt and others, 2018): in its first games it is also drawn to the moves of `greedy`. Then:

    lowlands play human examples.ppo_selfplay:Policy:path=policy.npz --players 2
"""

import argparse
import time
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

import lowlands

HIDDEN = (192, 128)
GAMES_AT_ONCE = 256
MINIBATCH = 2048
CLIP = 0.2
# These two fall with the square root of the updates, to half of this after three times so many.
LEARNING_RATE = 1.5e-3
ENTROPY_BONUS = 0.015
EARLY_UPDATES = 100
# A pasture takes several right moves in a row, so an untaught policy gives up fencing before it has
# closed one. The teacher's weight falls evenly to nothing.
IMITATION = 2.0
TAUGHT_UPDATES = 60
TAUGHT_PASSES = 2
TRACE_DECAY = 0.9
POINTS_PER_REWARD = 10
UPDATES_PER_CHECK = 50
# The policy that is tested is a moving average of the learner's weights, which is less noisy.
AVERAGING = 0.05


class Policy:
    """A perceptron with an output for each move, and a last one for the mover's gains to come."""

    features = True

    def __init__(self, path: str | None = None, weights: list[np.ndarray] | None = None) -> None:
        # Each layer has a matrix, and then its biases.
        self.weights = weights or list(np.load(path).values())

    @classmethod
    def new(cls, game: lowlands.Game[Any], rng: np.random.Generator) -> "Policy":
        weights = []
        for inputs, outputs in pairwise((game.feature_size, *HIDDEN, game.num_moves + 1)):
            weights += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
        weights[-2] *= 0.01
        return cls(weights=[each.astype(np.float32) for each in weights])

    def layers(self, features: np.ndarray | sparse.csr_array) -> list[np.ndarray]:
        """The inputs of each layer, and then the outputs of the last."""
        values = [features]
        for matrix, biases in zip(self.weights[:-2:2], self.weights[1:-2:2], strict=True):
            values.append(np.maximum(values[-1] @ matrix + biases, 0))
        return [*values, values[-1] @ self.weights[-2] + self.weights[-1]]

    def choose_many(self, features: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return np.where(masks, self.layers(features)[-1][:, :-1], -np.inf).argmax(axis=1)


def chances(outputs: np.ndarray, masks: np.ndarray) -> np.ndarray:
    logits = np.where(masks, outputs[:, :-1], -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def leads(batch: lowlands.Batch[Any]) -> np.ndarray:
    """Each seat's points less the mean of its rivals', in units of reward."""
    scores = batch.scores() / POINTS_PER_REWARD
    return scores - (scores.sum(axis=1, keepdims=True) - scores) / max(batch.game.players - 1, 1)


def compressed(features: np.ndarray) -> sparse.csr_array:
    """Nineteen features in twenty are zero, so this form multiplies four times as fast."""
    rows, width = features.shape
    places = np.flatnonzero(features != 0)
    starts = places.searchsorted(np.arange(rows + 1) * width)
    return sparse.csr_array((features.take(places), places % width, starts), features.shape)


class Decisions(NamedTuple):
    features: sparse.csr_array
    masks: np.ndarray
    moves: np.ndarray
    chances: np.ndarray
    """Of those moves, when they were played."""
    advice: np.ndarray
    """The teacher's moves, or without one those that were played."""
    advantages: np.ndarray
    targets: np.ndarray


def self_play(
    batch: lowlands.Batch[Any], policy: Policy, rng: np.random.Generator, teacher: str | None = None
) -> Decisions:
    """Play every row to its end. Forced moves teach nothing, and are left out."""
    steps = []
    while (running := ~batch.is_terminal).any():
        masks = batch.legal_mask()
        moves, rows = masks.argmax(axis=1), np.flatnonzero(masks.sum(axis=1) > 1)
        asked = batch[rows]
        features, seats = compressed(asked.features()), asked.current_player
        outputs = policy.layers(features)[-1]
        odds = chances(outputs, masks[rows])
        totals = odds.cumsum(axis=1)
        moves[rows] = (totals > rng.random((len(rows), 1)) * totals[:, -1:]).argmax(axis=1)
        each = np.arange(len(rows))
        advice = asked.bot_moves(teacher) if teacher else moves[rows]
        seen = features, masks[rows], moves[rows], odds[each, moves[rows]], advice
        steps.append((rows, seats, leads(asked)[each, seats], outputs[:, -1], seen))
        batch.apply(moves, where=running)

    # From the end back: each seat's final lead, as its later decisions estimate it.
    final, parts = leads(batch), []
    for rows, seats, lead, value, seen in reversed(steps):
        advantages = final[rows, seats] - lead - value
        parts.append((*seen, advantages, value + advantages))
        final[rows, seats] -= (1 - TRACE_DECAY) * advantages
    features, *columns = zip(*parts, strict=True)
    return Decisions(sparse.vstack(features), *map(np.concatenate, columns))


def gradients(policy: Policy, seen: Decisions, bonus: float, imitation: float) -> list[np.ndarray]:
    """Of PPO's loss with its entropy bonus and value error, plus the advice's cross-entropy."""
    *inputs, outputs = policy.layers(seen.features)
    odds, each = chances(outputs, seen.masks), np.arange(len(outputs))
    advantages = (seen.advantages - seen.advantages.mean()) / (seen.advantages.std() + 1e-6)
    ratios = odds[each, seen.moves] / seen.chances
    pulls = np.where((ratios - 1) * np.sign(advantages) < CLIP, ratios * advantages, 0)
    logs = np.log(odds + 1e-12)
    surprise = logs - (odds * logs).sum(axis=1, keepdims=True)
    errors = np.column_stack(
        [odds * (pulls[:, None] + bonus * surprise + imitation), outputs[:, -1] - seen.targets]
    )
    errors[each, seen.moves] -= pulls
    errors[each, seen.advice] -= imitation
    errors /= len(each)
    found: list[np.ndarray] = []
    for values, matrix in zip(inputs[::-1], policy.weights[-2::-2], strict=True):
        found = [values.T @ errors, errors.sum(axis=0), *found]
        if values is not inputs[0]:
            errors = errors @ matrix.T * (values > 0)
    return found


class Adam:
    def __init__(self, weights: list[np.ndarray]) -> None:
        self.weights, self.steps = weights, 0
        self.moments = [np.zeros((2, *each.shape), np.float32) for each in weights]

    def step(self, gradients: list[np.ndarray], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for weight, (mean, square), slope in zip(
            self.weights, self.moments, gradients, strict=True
        ):
            # The floor keeps unused weights' moments from decaying into slow, subnormal numbers.
            mean += 0.1 * (slope + 1e-12 - mean)
            square += 0.01 * (slope**2 + 1e-16 - square)
            weight -= rate * mean / np.sqrt(square)


def train(game: lowlands.Game[Any], minutes: float, trials: int, seed: int) -> Policy:
    """Until the policy's wins against `greedy` are clearly above its share, or time is up."""
    rng, start = np.random.default_rng(seed), time.process_time()
    learner, batch = Policy.new(game, rng), lowlands.Batch(game, GAMES_AT_ONCE, seed)
    policy = Policy(weights=[each.copy() for each in learner.weights])
    adam, rivals = Adam(learner.weights), ["greedy"] * (game.players - 1)
    for update in count(1):
        imitation = IMITATION * max(0, 1 - update / TAUGHT_UPDATES)
        seen = self_play(batch, learner, rng, "greedy" if imitation else None)
        batch.reset()
        order, pace = rng.permutation(len(seen.moves)), (1 + update / EARLY_UPDATES) ** -0.5
        parts = np.array_split(order, -(-len(order) // MINIBATCH))
        for part in parts * (TAUGHT_PASSES if imitation else 1):
            some = Decisions(*(column[part] for column in seen))
            slopes = gradients(learner, some, pace * ENTROPY_BONUS, imitation)
            adam.step(slopes, pace * LEARNING_RATE)
        for average, latest in zip(policy.weights, learner.weights, strict=True):
            average += AVERAGING * (latest - average)
        used = (time.process_time() - start) / 60
        if update % UPDATES_PER_CHECK == 0 or used > minutes:
            trial = lowlands.tournament(game, [policy, *rivals], trials, seed + 1 + update)
            own = trial.standings()[0]
            games = f"{update * GAMES_AT_ONCE:,} games, {used:.1f} minutes"
            print(f"{games}: wins {own.wins}, score {own.score.mean:.1f}", flush=True)
            if own.wins.low > 1 / game.players or used > minutes:
                break
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="lowlands")
    parser.add_argument("--minutes", type=float, default=60, help="of CPU time, at the most")
    parser.add_argument("--games", type=int, default=200, help="of each check")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("policy.npz"))
    parser.add_argument("--rivals", nargs="+", default=["random", "greedy", "expert:level=1"])
    arguments = parser.parse_args()
    if arguments.out.exists():
        parser.error(f"{arguments.out} exists: give another --out")
    game = lowlands.load(arguments.game, players=2)
    policy = train(game, arguments.minutes, arguments.games, arguments.seed)
    with arguments.out.open("xb") as file:
        np.savez(file, *policy.weights)
    # One of many checks may be lucky, so the league is larger and has deals that none has used.
    bots = [policy, *arguments.rivals]
    table = lowlands.league(game, bots, 4 * arguments.games * len(bots), arguments.seed + 2**32)
    print(table)
    for rival, share in table.cross_table()["Policy"].items():
        print(f"ahead of {rival}: {share}")


if __name__ == "__main__":
    main()
