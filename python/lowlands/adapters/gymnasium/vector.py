"""Many games as one Gymnasium vector environment, on a Batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from lowlands import _checks
from lowlands._batch import MAX_ROWS
from lowlands.adapters import _common
from lowlands.adapters._common import OnIllegal, Reward
from lowlands.adapters.gymnasium import opponents as seated
from lowlands.adapters.gymnasium import seating
from lowlands.batch import Batch
from lowlands.bots import Source
from lowlands.errors import IllegalMoveError, LowlandsError
from lowlands.game import Game

Observations: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]


def _repeated(single: spaces.Space[Any], count: int) -> spaces.Space[Any]:
    """Equals `batch_space` of a Box, which takes seconds and gigabytes for a million games."""
    space = batch_space(single, 1)
    for name in ("low", "high", "bounded_below", "bounded_above"):
        row = getattr(space, name)[0]
        setattr(space, name, np.broadcast_to(row, (count, len(row))))
    spaces.Space.__init__(space, (count, len(row)), space.dtype, space.np_random)
    return space


class GameVectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """`num_envs` of GameEnv, stepped in C++. The opponents are built-in or batched bots.

    With a list of seeds it equals a SyncVectorEnv of GameEnv, step for step. With one seed, row i
    plays game i of that seed, so that runs with neighbouring seeds share no game.
    """

    metadata = {  # noqa: RUF012
        "render_modes": list(_common.RENDER_MODES),
        "render_fps": 2,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }
    _features = False

    def __init__(
        self,
        game: str | Game[Any] = "lowlands",
        num_envs: int = 1,
        *,
        opponents: str | Source | Sequence[str | Source] | None = "random",
        seat: seating.Seat = 0,
        reward: Reward = "win",
        on_illegal: OnIllegal = "random",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        max_episode_steps: int | None = None,
        features: bool = False,
        **options: Any,
    ) -> None:
        self.game = seating.game_of(game, options)
        self.num_envs = _checks.integer(num_envs, "num_envs", 1, MAX_ROWS)
        self.render_mode = _common.one_of(render_mode, "render_mode", (None, *_common.RENDER_MODES))
        modes = tuple(mode.value for mode in AutoresetMode)
        named = getattr(autoreset_mode, "value", autoreset_mode)
        self.autoreset_mode = AutoresetMode(_common.one_of(named, "autoreset_mode", modes))
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._opponents = seated.checked(seating.each_opponent(opponents, self.game))
        self._bots: list[Any] = []
        # As in `gymnasium.make`, -1 stands for no limit.
        self.max_episode_steps = (
            None
            if max_episode_steps in (None, -1)
            else _checks.integer(max_episode_steps, "max_episode_steps", 1, 2**63 - 1)
        )
        self._chosen_seat = seating.checked_seat(seat, self.game)
        self._reward = _common.checked_reward(reward, self.game)
        self._on_illegal = _common.one_of(on_illegal, "on_illegal", ("random", "raise"))
        self._features = _checks.flag(features, "features")

        # The caller still holds one step's observations and masks while the next makes its own.
        size = 4 * self.game.feature_size if features else self.game.observation_size
        each = 2 * (size + self.game.num_moves)
        _checks.require_memory(self.num_envs * each, f"{self.num_envs:,} environments")
        self.single_observation_space = _common.observation_space(self.game, features)
        self.single_action_space = spaces.Discrete(self.game.num_moves)
        self.observation_space = _repeated(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

        self._batch = Batch(self.game, self.num_envs, threads=threads)
        self._rows = np.arange(self.num_envs)
        self._seats = np.zeros(self.num_envs, np.int64)
        self._bot_seeds = np.zeros((self.num_envs, self.game.players), np.uint64)
        self._paid = np.zeros((self.num_envs, 1 if self._opponents else self.game.players))
        self._steps = np.zeros(self.num_envs, np.int64)
        self._over = np.zeros(self.num_envs, np.bool_)
        self._is_seeded = self._is_ready = False

    def __setstate__(self, saved: dict[str, Any]) -> None:
        """Release 1.0.0 had no limit on steps, and one seed for all the bots of a game."""
        vars(self).update(saved)
        if "_steps" not in saved:
            self.max_episode_steps, self._steps = None, np.zeros(self.num_envs, np.int64)
            self._bot_seeds = np.repeat(self._bot_seeds[:, None], self.game.players, axis=1)
            seats = 1 if self._opponents else self.game.players
            self._bots, self._paid = self._opponents, np.repeat(self._paid[:, None], seats, axis=1)

    @property
    def batch(self) -> Batch[Any]:
        """A copy of the true states, hidden cards included."""
        return self._ready().copy()

    def action_masks(self) -> Flags:
        """A flag for each environment and each action that is legal there now."""
        return self._ready().legal_mask()

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, Info]:
        """Deal new games, in every row or in those that `options["reset_mask"]` flags."""
        rows = self._reset_mask((options or {}).get("reset_mask"))
        was_ready, self._is_ready = self._is_ready, False
        try:
            self._start(seed, rows)
        except (TypeError, LowlandsError):
            # A bad seed has changed no game.
            self._is_ready = was_ready
            raise
        if seed is not None and rows.all():
            self._bots = []
        self._seat_learner(rows)
        info = self._info(rows, np.zeros_like(rows), np.zeros_like(self._paid))
        return self._hand_over(), info

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Info]:
        """Play an action in each game, and the bots' moves up to the learner's next decision."""
        batch = self._ready()
        was_over = self._over
        if self.autoreset_mode == AutoresetMode.DISABLED and was_over.any():
            raise ResetNeeded(
                f"row {was_over.argmax()}: the episode is over; reset it by reset_mask"
            )
        moves, illegal = self._checked_moves(actions, ~was_over)
        # Ctrl-C from here on may leave an opponent to move, or a reward unpaid.
        self._is_ready = False
        actors = 0 if self._opponents else self._seats.copy()
        batch.apply(moves, where=~was_over)
        self._let_bots_play()
        terminated, truncated = batch.is_terminal & ~was_over, np.zeros_like(was_over)
        if self.max_episode_steps is not None:
            self._steps += 1
            truncated = (self._steps >= self.max_episode_steps) & ~was_over
        ended = terminated | truncated
        self._over = ended.copy()
        standing = self._standing()
        gains, self._paid = standing - self._paid, standing
        rewards = gains[self._rows, actors]

        final: Info = {}
        finished = ended if self.autoreset_mode == AutoresetMode.SAME_STEP else was_over
        if finished.any():
            final = self._final(ended, illegal, gains) if finished is ended else {}
            illegal[finished], gains[finished] = False, 0
            batch.reset(where=finished)
            self._seat_learner(finished)
        info = self._info(np.ones_like(ended), illegal, gains) | final
        return self._hand_over(), rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        """The learner's view of each game: printed, or as text, SVG or pixels."""
        self._ready()
        return self._rendered()

    def _ready(self) -> Batch[Any]:
        if not self._is_ready:
            raise ResetNeeded("there are no games yet, or a step was interrupted: call reset()")
        return self._batch

    def _reset_mask(self, mask: ArrayLike | None) -> Flags:
        rows = np.ones(self.num_envs, np.bool_) if mask is None else np.array(mask)
        if rows.dtype != np.bool_ or rows.shape != (self.num_envs,):
            raise LowlandsError(f"reset_mask must hold {self.num_envs} bools")
        if not rows.all():
            self._ready()
        return rows

    def _start(self, seed: Any, rows: Flags) -> None:
        """A row without a seed goes on to its next game."""
        if seed is not None and np.ndim(seed) == 0:
            super().reset(seed=_common.checked_seed(seed))
            self._is_seeded = False
        elif seed is not None:
            rows = rows & ~self._start_each(seed, rows)
        goes_on = self._is_seeded and not seating.follows_generator(self)
        if rows.any():
            self._batch.reset(None if goes_on else seating.own_seed(self), where=rows)
        self._is_seeded = True

    def _start_each(self, seeds: Sequence[Any], rows: Flags) -> Flags:
        """Deal those of the rows that have a seed, and flag them."""
        if len(seeds) != self.num_envs:
            raise LowlandsError(f"expected one seed or {self.num_envs}, not {len(seeds)}")
        given: Flags = rows & [each is not None for each in seeds]
        self._batch.reset([0 if s is None else _common.deal_seed(s) for s in seeds], where=given)
        if given.all():
            super().reset(seed=int(seeds[0]))
            # SyncVectorEnv too reports a tuple, with which `reset` deals these games again.
            self._np_random_seed = tuple(map(int, seeds))  # type: ignore[assignment]
        return given

    def _seat_learner(self, rows: Flags) -> None:
        """Bring games that have just been dealt to the learner's first decision."""
        self._paid[rows], self._steps[rows], self._over[rows] = 0, 0, False
        every_seat = np.arange(self.game.players, dtype=np.uint64)
        for _ in range(seating.MAX_DEALS):
            seeds, indices = self._batch.origins[rows].T
            self._bot_seeds[rows] = _common.bot_seed(seeds[:, None], indices[:, None], every_seat)
            self._seats[rows] = (
                seating.rotated_seat(seeds, indices, self.game.players)
                if self._chosen_seat == "rotate"
                else self._chosen_seat
            )
            self._let_bots_play()
            rows = rows & self._batch.is_terminal
            if not rows.any():
                return
            self._batch.reset(where=rows)
        seating.refuse_idle_seat()

    def _let_bots_play(self) -> None:
        if not self._opponents:
            movers = self._batch.current_player
            np.copyto(self._seats, movers, where=movers >= 0)
            return
        self._bots = self._bots or seated.made(self._opponents, self._bot_seeds[0])
        seated.play(self._batch, self._bots, self._bot_seeds, self._seats)

    def _checked_moves(self, actions: ArrayLike, live: Flags) -> tuple[NDArray[np.int64], Flags]:
        """The moves to play, and which of them stand in for an illegal action."""
        given = np.asarray(actions)
        if given.shape != live.shape:
            raise LowlandsError(f"actions must have the shape {live.shape}, not {given.shape}")
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        known = (given >= 0) & (given < self.game.num_moves)
        moves = np.where(known, given, 0).astype(np.int64)
        words = self._batch.legal_mask(packed=True).view(np.int64)[self._rows, moves >> 6]
        illegal = live & ~(known & ((words >> (moves & 63)) & 1).astype(np.bool_))
        if illegal.any():
            refused = illegal if self._on_illegal == "raise" else illegal & ~known
            if refused.any():
                row = int(refused.argmax())
                raise IllegalMoveError(f"row {row}: {self._batch[row].why_illegal(given[row])}")
            seeds = self._bot_seeds[self._rows, self._seats]
            stand_ins = self._batch.bot_moves("random", seeds, where=illegal)
            np.copyto(moves, stand_ins, where=illegal)
        return moves, illegal

    def _standing(self) -> NDArray[np.float64]:
        """What each row's rewards in this game sum to so far, for each seat of the learner."""
        values = self._batch.returns() if self._reward == "win" else self._batch.scores()
        if self._reward == "margin":
            second, best = np.sort(values.astype(np.float64), axis=1).T[-2:, :, None]
            values = values - np.where(values == best, second, best)
        own = values[self._rows, self._seats, None] if self._opponents else values
        return own.astype(np.float64)

    def _rendered(self) -> tuple[Any, ...]:
        views = (state.view(seat) for state, seat in zip(self._batch, self._seats, strict=True))
        return tuple(_common.render(view, self.render_mode) for view in views)

    def _observe(self, batch: Batch[Any], seats: ArrayLike) -> Observations:
        return batch.features(seats) if self._features else batch.observe(seats=seats)

    def _hand_over(self) -> Observations:
        """The last long work of a step: only after it is the caller sure to get the rewards."""
        if self.render_mode == "human":
            self._rendered()
        observations = self._observe(self._batch, self._seats)
        self._is_ready = True
        return observations

    def _info(self, rows: Flags, illegal: Flags, gains: NDArray[np.float64]) -> Info:
        """As Gymnasium merges infos: zero where a row has no value, and `_name` flags the rest."""
        info: Info = {}

        def add(name: str, values: NDArray[Any], present: Flags) -> None:
            if not present.all():
                values[~present] = 0
            info[name], info[f"_{name}"] = values, present.copy()

        add("action_mask", self._batch.legal_mask().view(np.int8), rows)
        add("seat", self._seats.copy(), rows)
        add("illegal_move", illegal.copy(), rows)
        if not self._opponents:
            add("rewards", gains.copy(), rows)
        over = rows & self._over
        if self.max_episode_steps is not None:
            over &= self._batch.is_terminal
        if over.any():
            finished = self._batch[over]
            results = np.zeros((2, self.num_envs, self.game.players), np.float32)
            results[:, over] = finished.scores(), finished.returns()
            add("scores", results[0], over)
            add("returns", results[1], over)
            if not self._opponents:
                info["final_observations"] = self._of_every_seat(finished, over)
                info["_final_observations"] = over.copy()
        return info

    def _of_every_seat(self, finished: Batch[Any], over: Flags) -> NDArray[Any]:
        seats = range(self.game.players)
        seen = np.stack([self._observe(finished, s) for s in seats], axis=1)
        # The system gives memory only to the rows that are written.
        every_row = np.zeros((self.num_envs, *seen.shape[1:]), seen.dtype)
        every_row[over] = seen
        return every_row

    def _final(self, ended: Flags, illegal: Flags, gains: NDArray[np.float64]) -> Info:
        """What same-step auto-reset keeps of the games that it replaces."""
        last = np.full(self.num_envs, None, object)
        last[ended] = np.fromiter(self._observe(self._batch[ended], self._seats[ended]), object)
        return {
            "final_obs": last,
            "_final_obs": ended.copy(),
            "final_info": self._info(ended, illegal, gains),
            "_final_info": ended.copy(),
        }
