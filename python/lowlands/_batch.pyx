# cython: auto_pickle=False
"""The rows of a batch as NumPy arrays, and the calls into the core's kernels.

lowlands.Batch is the documented face of this.
"""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp cimport bool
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
    Status,
    TurnLines,
    TurnOptions,
)

from itertools import combinations
from math import prod
from threading import RLock

import numpy as np

from lowlands._checks import MAX_SEED, integer, require_memory, usable_memory
from lowlands.errors import IllegalMoveError, InvalidStateError, LowlandsError

cdef extern from "gil.hpp":
    """
    static int raise_pending() { return -1; }
    """
    # The error stays set until the kernel has returned, and `raise_pending` then raises it.
    bool is_interrupted "lowlands::bindings::is_interrupted"() noexcept nogil
    int raise_pending() except -1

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
    cdef const Kernels* kernels
    cdef BatchCall call
    cdef Endings endings
    cdef string message
    cdef int players, num_moves, num_outcomes, observation_size
    cdef bint autoreset, busy
    cdef Change unfinished

    def __cinit__(self, capsule, dict facts, int64_t count, int threads, bint autoreset):
        cdef BatchExport* exported = <BatchExport*>PyCapsule_GetPointer(capsule, "lowlands.kernels")
        self.capsule = capsule
        self.kernels = exported.kernels
        self.call.engine = exported.engine
        self.call.rows.stride = facts["row_size"]
        self.call.threads = threads
        self.call.interrupted = is_interrupted
        self.call.message = &self.message
        self.players = facts["players"]
        self.num_moves = facts["num_moves"]
        self.num_outcomes = facts["num_outcomes"]
        self.observation_size = facts["observation_size"]
        self.autoreset = autoreset
        self.adopt(*self.allocate(count))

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

    def allocate(self, int64_t count, Storage donor=None):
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

    def adopt(self, rows, origins):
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

    cdef int check(self, Status status) except -1:
        if status == Status.kDone:
            return 0
        if status == Status.kInterrupted:
            return raise_pending()
        if status == Status.kOutOfMemory:
            raise MemoryError()
        error = LowlandsError
        if status != Status.kBadInput:
            error = IllegalMoveError if status == Status.kIllegalMove else InvalidStateError
        raise error(self.message.decode("utf-8", "replace"))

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
        cdef const int64_t* ids = <int64_t*>address(moves)
        cdef const uint8_t* chosen = <uint8_t*>address(where)
        cdef Status status
        with nogil:
            status = self.kernels.check_moves(self.call, ids, chosen)
        self.check(status)
        self.carry_out(Step(moves, where, self.count))

    def random_moves(self, out):
        out = output(out, (self.count,), (np.int32,))
        cdef int32_t* moves = <int32_t*>address(out)
        cdef Status status
        with nogil:
            status = self.kernels.random_moves(self.call, self.random_calls, moves)
        self.check(status)
        self.random_calls += 1
        return out

    def bot_moves(self, str spec, seed, where, out):
        seeds, where = seed_per_row(seed, self.count), flags_or_none(where, self.count)
        out = output(out, (self.count,), (np.int32,))
        cdef string name = spec.encode("utf-8", "replace")
        cdef const uint64_t* own_seeds = <uint64_t*>address(seeds)
        cdef const uint8_t* chosen = <uint8_t*>address(where)
        cdef int32_t* moves = <int32_t*>address(out)
        cdef Status status
        with nogil:
            status = self.kernels.bot_moves(self.call, name, own_seeds, chosen, moves)
        self.check(status)
        return out

    def play_opponents(self, specs, seeds, seats):
        seeds = seed_per_row(np.ravel(seeds), self.count * self.players)
        seats = integers(seats, self.count, "seats")
        cdef vector[string] names = [spec.encode("utf-8", "replace") for spec in specs]
        cdef const uint64_t* own_seeds = <uint64_t*>address(seeds)
        cdef const int64_t* waiting = <int64_t*>address(seats)
        cdef Status status
        with nogil:
            status = self.kernels.play_opponents(self.call, names, own_seeds, waiting)
        self.check(status)

    def current_player(self):
        out = np.empty(self.count, np.int32)
        cdef int32_t* players = <int32_t*>address(out)
        cdef Status status
        with nogil:
            status = self.kernels.players(self.call, players)
        self.check(status)
        return out

    def at_turn_start(self):
        out = np.empty(self.count, np.bool_)
        cdef uint8_t* flags = <uint8_t*>address(out)
        cdef Status status
        with nogil:
            status = self.kernels.turn_starts(self.call, flags)
        self.check(status)
        return out

    def legal_mask(self, bint packed, out):
        if packed:
            out = output(out, (self.count, (self.num_moves + 63) // 64), (np.uint64,))
        else:
            out = output(out, (self.count, self.num_moves), (np.bool_, np.uint8, np.int8))
        cdef void* data = address(out)
        cdef Status status
        with nogil:
            if packed:
                status = self.kernels.packed_masks(self.call, <uint64_t*>data)
            else:
                status = self.kernels.byte_masks(self.call, <uint8_t*>data)
        self.check(status)
        return out

    def observe(self, seats, tuple dtypes, out):
        seats = seats_or_none(seats, self.count)
        out = output(out, (self.count, self.observation_size), dtypes)
        cdef const int64_t* observers = <int64_t*>address(seats)
        cdef void* data = address(out)
        cdef bint as_float = out.itemsize == 4
        cdef Status status
        with nogil:
            status = self.kernels.observe(self.call, observers, data, as_float)
        self.check(status)
        return out

    def keys(self, out):
        out = output(out, (self.count,), (np.uint64,))
        cdef uint64_t* data = <uint64_t*>address(out)
        cdef Status status
        with nogil:
            status = self.kernels.keys(self.call, data)
        self.check(status)
        return out

    def scores(self, bint as_returns, out):
        out = output(out, (self.count, self.players), (np.float32,))
        cdef float* data = <float*>address(out)
        cdef Status status
        with nogil:
            status = self.kernels.scores(self.call, as_returns, data)
        self.check(status)
        return out

    cdef offsets(self, bint moves, bint outcomes, Branches branches):
        """Always private: the next kernel writes where these say."""
        offsets = np.empty(self.count + 1, np.int64)
        cdef int64_t* data = <int64_t*>address(offsets)
        cdef Status status
        with nogil:
            status = self.kernels.offsets(self.call, moves, outcomes, branches, data)
        self.check(status)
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
        cdef const int64_t* starts = <int64_t*>address(offsets)
        cdef int32_t* ids = <int32_t*>address(moves)
        cdef Status status
        with nogil:
            status = self.kernels.legal_moves(self.call, starts, ids)
        self.check(status)
        return shown, moves

    def chance_outcomes(self, out):
        out = outputs(out, 3)
        offsets = self.offsets(False, True, Branches(NULL, NULL))
        outcomes = prefix(out[1], offsets[-1], np.int32)
        odds = prefix(out[2], offsets[-1], np.float64)
        shown = self.publish(offsets, out[0])
        cdef const int64_t* starts = <int64_t*>address(offsets)
        cdef int32_t* ids = <int32_t*>address(outcomes)
        cdef double* chances = <double*>address(odds)
        cdef Status status
        with nogil:
            status = self.kernels.chance_outcomes(self.call, starts, ids, chances)
        self.check(status)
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
        cdef const int64_t* starts = <int64_t*>address(offsets)
        cdef double* chances = <double*>address(odds)
        # If the kernel is interrupted, the children are left empty and not half written.
        children.adopt(rows[:0], origins[:0])
        cdef Status status
        with nogil:
            status = self.kernels.expand(self.call, branches, starts, room, chances)
        self.check(status)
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
        cdef Status status
        with nogil:
            status = self.kernels.find_turns(self.call, options, found)
        self.check(status)

        cdef TurnLines* lines = found.get()
        rows, origins = results.allocate(lines.size())
        parents, offsets = np.empty(lines.size(), np.int64), np.zeros(lines.size() + 1, np.int64)
        moves = np.empty(lines.total_moves(), np.int32)
        cdef Children room = self.room(rows, origins, parents, moves)
        cdef int64_t* ends = <int64_t*>address(offsets) + 1
        with nogil:
            status = self.kernels.play_turns(self.call, lines[0], room, ends)
        self.check(status)
        results.adopt(rows, origins)
        complete = np.array([lines.is_complete(root) for root in range(self.count)], np.bool_)
        return parents, offsets, moves, complete

    def restore(self, bint explicit):
        """The rows hold a generator and a state from a file: check each and make it whole."""
        cdef Status status
        with nogil:
            status = self.kernels.restore(self.call, explicit)
        self.check(status)

    def evaluate(self, int64_t deals):
        out = np.empty((self.count, self.players), np.float32)
        cdef float* values = <float*>address(out)
        cdef Status status
        with nogil:
            status = self.kernels.evaluate(self.call, deals, values)
        self.check(status)
        return out

    def sample(self, Storage samples, seed, seats):
        """Make `samples`, a storage of the same game, hold a sample of each row."""
        cdef uint64_t own_seed = integer(seed, "seed", 0, MAX_SEED)
        seats = seats_or_none(seats, self.count)
        rows, origins = samples.allocate(self.count, samples)
        cdef Rows target = Rows(<uint8_t*>address(rows), self.count, self.call.rows.stride)
        cdef const int64_t* observers = <int64_t*>address(seats)
        cdef Origin* own_origins = <Origin*>address(origins)
        cdef Status status
        with nogil:
            status = self.kernels.sample(self.call, observers, own_seed, target, own_origins)
        if status == Status.kInterrupted:
            samples.adopt(rows[:0], origins[:0])
        self.check(status)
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
        cdef Status status
        with nogil:
            status = self.kernels.playouts(self.call, each, own_seed, results)
        self.check(status)
        return scores, returns, moves
