# cython: auto_pickle=False
"""The rows of a batch as NumPy arrays, and the calls into the core's kernels.

lowlands.Batch is the documented face of this.
"""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp.memory cimport shared_ptr
from libcpp.string cimport string
from libcpp.vector cimport vector

from lowlands._kernels cimport (
    BatchCall,
    BatchExport,
    Branches,
    Chance,
    Children,
    Endings,
    Kernels,
    NewGames,
    Origin,
    Part,
    PlayoutResults,
    Rows,
    TurnLines,
    TurnOptions,
)

from itertools import combinations
from math import prod
from threading import RLock

import numpy as np

from lowlands._checks import MAX_SEED, integer, require_memory, usable_memory
from lowlands.errors import LowlandsError

include "_arrays.pxi"
include "_changes.pxi"

MAX_ROWS = 2**25
ROWS_BETWEEN_SIGNALS = 2**16


cdef class Storage:
    """Every method is used inside `with storage:`, which keeps a second thread out."""

    cdef readonly object rows, origins, just_ended, final_scores, final_returns
    cdef readonly int64_t count
    cdef public uint64_t random_calls
    cdef object capsule
    cdef Kernels* kernels
    cdef BatchCall call
    cdef Endings endings
    cdef int players, num_moves, num_outcomes, observation_size, feature_size
    cdef bint autoreset, busy
    cdef Change unfinished

    def __cinit__(self, capsule, dict facts, int64_t count, int threads, bint autoreset):
        cdef BatchExport* exported = <BatchExport*>PyCapsule_GetPointer(capsule, "lowlands.kernels")
        self.capsule = capsule
        self.kernels, self.call = <Kernels*>exported.kernels, exported.call
        self.call.threads = threads
        self.players = facts["players"]
        self.num_moves = facts["num_moves"]
        self.num_outcomes = facts["num_outcomes"]
        self.observation_size = facts["observation_size"]
        self.feature_size = facts["feature_size"]
        self.autoreset = autoreset
        rows, origins = self.allocate(count)
        self.adopt(rows, origins)

    def __enter__(self):
        if self.busy:
            raise RuntimeError("another thread is using this batch")
        self.busy = True
        if self.unfinished is not None:
            try:
                self.carry_out(self.unfinished)
            except BaseException:
                self.busy = False
                raise
        return self

    def __exit__(self, kind, error, traceback):
        self.busy = False

    cdef allocate(self, int64_t count, Storage donor=None):
        """Room for rows and their origins, in the donor's memory if it has enough."""
        if count > MAX_ROWS:
            raise LowlandsError(f"a batch has at most {MAX_ROWS:,} rows, not {count:,}")
        if donor is not None and donor.rows.base is not None and len(donor.rows.base) >= count:
            return donor.rows.base[:count], donor.origins.base[:count]
        # Beside its origin, a row of an expansion has a parent and a move.
        size = self.call.rows.stride + 28 + (8 * self.players + 1) * self.autoreset
        require_memory(count * size, f"a batch of {count:,} rows")
        rows = np.empty((count, self.call.rows.stride), np.uint8)
        return rows[:], np.zeros((count, 2), np.uint64)[:]

    cdef adopt(self, rows, origins):
        self.rows, self.origins = rows, origins
        self.count = self.call.rows.count = len(rows)
        self.call.rows.data = <uint8_t*>address(rows)
        self.call.origins = <Origin*>address(origins)
        if self.autoreset:
            self.just_ended = np.zeros(self.count, np.bool_)
            self.final_scores = np.zeros((self.count, self.players), np.float32)
            self.final_returns = np.zeros((self.count, self.players), np.float32)
            self.endings.just_ended = <uint8_t*>address(self.just_ended)
            self.endings.scores = <float*>address(self.final_scores)
            self.endings.returns = <float*>address(self.final_returns)

    cdef int carry_out(self, Change change) except -1:
        self.unfinished = change
        change.go_on(self)
        self.unfinished = None
        return 0

    cdef list columns(self):
        endings = [self.just_ended, self.final_scores, self.final_returns]
        return [self.rows, self.origins, *(endings if self.autoreset else [])]

    def gather(self, Storage source, indices):
        """Become the source's rows at the indices, which are in range."""
        columns = list(zip(self.columns(), source.columns()))
        for first in range(0, self.count, ROWS_BETWEEN_SIGNALS):
            part = part_from(first)
            for own, theirs in columns:
                np.take(theirs, indices[part], axis=0, out=own[part], mode="wrap")
        self.random_calls = source.random_calls

    def put(self, Storage source, int64_t first):
        """Take all the source's rows from row `first` on, and give the row after them."""
        for begin in range(0, source.count, ROWS_BETWEEN_SIGNALS):
            part = part_from(begin)
            for own, theirs in zip(self.columns(), source.columns()):
                own[first:first + source.count][part] = theirs[part]
        return first + source.count

    def scatter(self, Storage source, indices):
        """Take the source's rows and origins at the indices, which are in range."""
        copies = [(self.rows, indices, source.rows), (self.origins, indices, source.origins)]
        source.unfinished = Copy(copies, None, len(indices))
        self.carry_out(source.unfinished)
        source.unfinished = None

    def fill(self, bytes row, indices):
        """Take one row at each of the indices, which are in range."""
        copies = np.broadcast_to(np.frombuffer(row, np.uint8), (len(indices), len(row)))
        self.carry_out(Copy([(self.rows, indices, copies)], None, len(indices)))

    def seed(self, seed):
        """Give the rows the origins that `start` would, and deal no game."""
        self.origins[:, 0] = seed_per_row(seed, self.count)
        self.origins[:, 1] = np.arange(self.count) if is_single(seed) else 0

    def start(self, seed, where, bint explicit):
        """One seed gives row i its game i; a seed for each row gives each its game 0."""
        cdef bint has_one_seed = is_single(seed)
        seeds = seed_per_row(seed, 1 if has_one_seed else self.count)
        deal = Deal(seeds, flags_or_none(where, self.count), self.count, has_one_seed, explicit)
        if where is None:
            self.random_calls = 0
        self.carry_out(deal)

    def start_next(self, where, bint explicit):
        self.carry_out(Deal(None, flags_or_none(where, self.count), self.count, False, explicit))

    def apply(self, moves, where):
        moves, where = integers(moves, self.count, "moves"), flags_or_none(where, self.count)
        self.kernels.check_moves(self.call, <int64_t*>address(moves), <uint8_t*>address(where))
        self.carry_out(Step(moves, where, self.count))

    def random_moves(self, out):
        out = output(out, (self.count,), (np.int32,))
        self.kernels.random_moves(self.call, self.random_calls, <int32_t*>address(out))
        self.random_calls += 1
        return out

    def bot_moves(self, str spec, seed, where, out):
        seeds, where = seed_per_row(seed, self.count), flags_or_none(where, self.count)
        out = output(out, (self.count,), (np.int32,))
        cdef string name = spec.encode("utf-8", "replace")
        cdef const uint8_t* chosen = <uint8_t*>address(where)
        cdef int32_t* moves = <int32_t*>address(out)
        self.kernels.bot_moves(self.call, name, <uint64_t*>address(seeds), chosen, moves)
        return out

    def play_opponents(self, specs, seeds, seats):
        seeds = seed_per_row(np.ravel(seeds), self.count * self.players)
        seats = integers(seats, self.count, "seats")
        cdef vector[string] names = [spec.encode("utf-8", "replace") for spec in specs]
        cdef const int64_t* waiting = <int64_t*>address(seats)
        self.kernels.play_opponents(self.call, names, <uint64_t*>address(seeds), waiting)

    def current_player(self):
        out = np.empty(self.count, np.int32)
        self.kernels.players(self.call, <int32_t*>address(out))
        return out

    def at_turn_start(self):
        out = np.empty(self.count, np.bool_)
        self.kernels.turn_starts(self.call, <uint8_t*>address(out))
        return out

    def legal_mask(self, bint packed, out):
        if packed:
            out = output(out, (self.count, (self.num_moves + 63) // 64), (np.uint64,))
            self.kernels.packed_masks(self.call, <uint64_t*>address(out))
        else:
            out = output(out, (self.count, self.num_moves), (np.bool_, np.uint8, np.int8))
            self.kernels.byte_masks(self.call, <uint8_t*>address(out))
        return out

    def observe(self, seats, tuple dtypes, out):
        seats = seats_or_none(seats, self.count)
        out = output(out, (self.count, self.observation_size), dtypes)
        cdef bint as_float = out.itemsize == 4
        self.kernels.observe(self.call, <int64_t*>address(seats), address(out), as_float)
        return out

    def features(self, seats, out):
        seats = seats_or_none(seats, self.count)
        out = output(out, (self.count, self.feature_size), (np.float32,))
        self.kernels.features(self.call, <int64_t*>address(seats), <float*>address(out))
        return out

    def keys(self, out):
        out = output(out, (self.count,), (np.uint64,))
        self.kernels.keys(self.call, <uint64_t*>address(out))
        return out

    def scores(self, bint as_returns, out):
        out = output(out, (self.count, self.players), (np.float32,))
        self.kernels.scores(self.call, as_returns, <float*>address(out))
        return out

    cdef offsets(self, bint moves, bint outcomes, Branches branches):
        """Always private: the next kernel writes where these say."""
        offsets = np.empty(self.count + 1, np.int64)
        self.kernels.offsets(self.call, moves, outcomes, branches, <int64_t*>address(offsets))
        return offsets

    cdef publish(self, offsets, out):
        if out is None:
            return offsets
        output(out, (self.count + 1,), (np.int64,))[:] = offsets
        return out

    def legal_moves(self, out):
        out = outputs(out, 2)
        offsets = self.offsets(True, False, Branches(NULL, NULL))
        moves = prefix(out[1], offsets[-1], np.int32)
        shown = self.publish(offsets, out[0])
        self.kernels.legal_moves(self.call, <int64_t*>address(offsets), <int32_t*>address(moves))
        return shown, moves

    def chance_outcomes(self, out):
        out = outputs(out, 3)
        offsets = self.offsets(False, True, Branches(NULL, NULL))
        outcomes = prefix(out[1], offsets[-1], np.int32)
        odds = prefix(out[2], offsets[-1], np.float64)
        shown = self.publish(offsets, out[0])
        cdef int32_t* ids = <int32_t*>address(outcomes)
        cdef double* chances = <double*>address(odds)
        self.kernels.chance_outcomes(self.call, <int64_t*>address(offsets), ids, chances)
        return shown, outcomes, odds

    cdef Children room(self, rows, origins, parents, moves):
        return Children(
            Rows(<uint8_t*>address(rows), len(rows), self.call.rows.stride),
            <Origin*>address(origins),
            <int64_t*>address(parents),
            <int32_t*>address(moves),
        )

    def expand(self, Storage children, where, allowed, bint with_odds, out):
        """Make `children`, a storage of the same game, hold the rows' children that are wanted."""
        out = outputs(out, 2 + with_odds)
        where = flags_or_none(where, self.count)
        if allowed is not None:
            allowed = flags_or_none(allowed, self.num_moves, "moves")
            allowed = np.concatenate([allowed, np.ones(self.num_outcomes, np.bool_)])
        cdef Branches branches = Branches(<uint8_t*>address(where), <uint8_t*>address(allowed))
        offsets = self.offsets(True, True, branches)
        rows, origins = children.allocate(offsets[-1], children)
        parents = prefix(out[0], len(rows), np.int64)
        moves = prefix(out[1], len(rows), np.int32)
        odds = prefix(out[2], len(rows), np.float64) if with_odds else None
        cdef Children room = self.room(rows, origins, parents, moves)
        cdef double* chances = <double*>address(odds)
        # If the kernel is interrupted, the children are left empty and not half written.
        children.adopt(rows[:0], origins[:0])
        self.kernels.expand(self.call, branches, <int64_t*>address(offsets), room, chances)
        children.adopt(rows, origins)
        return (parents, moves, odds) if with_odds else (parents, moves)

    def expand_turn(self, Storage results, allowed, bint candidates, bint explicit, int64_t limit):
        """Make `results`, a new storage of the same game, hold the results of the rows' turns."""
        cdef TurnOptions options
        if allowed is not None:
            options.moves = flags_or_none(allowed, self.num_moves, "moves").tobytes()
        options.candidates, options.limit = candidates, limit
        options.chance = Chance.kExplicit if explicit else Chance.kSampled
        options.threads, options.max_memory = self.call.threads, usable_memory()
        cdef shared_ptr[TurnLines] found
        self.kernels.find_turns(self.call, options, found)

        cdef TurnLines* lines = found.get()
        rows, origins = results.allocate(lines.size())
        parents, offsets = np.empty(lines.size(), np.int64), np.zeros(lines.size() + 1, np.int64)
        moves = np.empty(lines.total_moves(), np.int32)
        cdef Children room = self.room(rows, origins, parents, moves)
        cdef int64_t* ends = <int64_t*>address(offsets) + 1
        self.kernels.play_turns(self.call, lines[0], room, ends)
        results.adopt(rows, origins)
        complete = np.array([lines.is_complete(root) for root in range(self.count)], np.bool_)
        return parents, offsets, moves, complete

    def restore(self, bint explicit):
        """The rows hold a generator and a state from a file: check each and make it whole."""
        self.kernels.restore(self.call, explicit)

    def evaluate(self, bytes weights, int deals):
        returns, scores = np.empty((2, self.count, self.players), np.float32)
        cdef string path = weights
        self.kernels.evaluate(
            self.call, path, deals, <float*>address(returns), <float*>address(scores)
        )
        return returns, scores

    def sample(self, Storage samples, seed, seats):
        """Make `samples`, a storage of the same game, hold a sample of each row."""
        cdef uint64_t own_seed = integer(seed, "seed", 0, MAX_SEED)
        seats = seats_or_none(seats, self.count)
        rows, origins = samples.allocate(self.count, samples)
        cdef Rows target = Rows(<uint8_t*>address(rows), self.count, self.call.rows.stride)
        cdef const int64_t* observers = <int64_t*>address(seats)
        self.kernels.check_seats(self.call, observers)
        # If the kernel is interrupted, the samples are left empty and not half written.
        samples.adopt(rows[:0], origins[:0])
        self.kernels.sample(self.call, observers, own_seed, target, <Origin*>address(origins))
        samples.adopt(rows, origins)

    def playouts(self, int64_t each, seed, out):
        cdef uint64_t own_seed = integer(seed, "seed", 0, MAX_SEED)
        out = outputs(out, 3)
        if any([part is None for part in out]):
            require_memory(<object>self.count * each * (8 * self.players + 4), "the results")
        scores = output(out[0], (self.count, each, self.players), (np.float32,))
        returns = output(out[1], (self.count, each, self.players), (np.float32,))
        moves = output(out[2], (self.count, each), (np.int32,))
        cdef PlayoutResults results = PlayoutResults(
            <float*>address(scores), <float*>address(returns), <int32_t*>address(moves)
        )
        self.kernels.playouts(self.call, each, own_seed, results)
        return scores, returns, moves
