# The core's function table for batches. src/core/engine/kernels.hpp documents it.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp cimport bool
from libcpp.memory cimport shared_ptr
from libcpp.string cimport string
from libcpp.vector cimport vector


cdef extern from "lowlands/engine/kernels.hpp" namespace "lowlands" nogil:
    cdef cppclass Engine:
        pass

    cdef struct Rows:
        uint8_t* data
        int64_t count
        int64_t stride

    cdef struct Origin:
        uint64_t seed
        uint64_t index

    cdef struct NewGames:
        const uint64_t* seeds
        bool has_one_seed
        bool explicit_chance

    cdef struct Part:
        int64_t begin
        int64_t end
        const uint8_t* chosen

    cdef struct Branches:
        const uint8_t* chosen_rows
        const uint8_t* allowed

    cdef struct Children:
        Rows rows
        Origin* origins
        int64_t* parents
        int32_t* moves

    cdef enum class Chance(uint8_t):
        kSampled
        kExplicit

    cdef cppclass TurnOptions:
        vector[uint8_t] moves
        bool candidates
        Chance chance
        int64_t limit
        int threads
        int64_t max_memory

    cdef cppclass TurnLines:
        int64_t size() const
        int64_t total_moves() const
        bool is_complete(int64_t) const

    cdef struct Endings:
        uint8_t* just_ended
        float* scores
        float* returns

    cdef struct PlayoutResults:
        float* scores
        float* returns
        int32_t* moves

    cdef enum class Status(uint8_t):
        kDone
        kBadInput
        kIllegalMove
        kInvalidState
        kInterrupted
        kOutOfMemory

    cdef struct BatchCall:
        const Engine* engine
        Rows rows
        Origin* origins
        int threads
        bool (*interrupted)() noexcept
        string* message

    cdef cppclass Kernels:
        Status start(BatchCall, NewGames, Part) const
        Status check_moves(BatchCall, const int64_t*, const uint8_t*) const
        Status apply(BatchCall, const int64_t*, const Endings*, Part) const
        Status random_moves(BatchCall, uint64_t, int32_t*) const
        Status bot_moves(BatchCall, string, const uint64_t*, const uint8_t*, int32_t*) const
        Status play_opponents(BatchCall, vector[string], const uint64_t*, const int64_t*) const
        Status players(BatchCall, int32_t*) const
        Status turn_starts(BatchCall, uint8_t*) const
        Status packed_masks(BatchCall, uint64_t*) const
        Status byte_masks(BatchCall, uint8_t*) const
        Status observe(BatchCall, const int64_t*, void*, bool) const
        Status keys(BatchCall, uint64_t*) const
        Status scores(BatchCall, bool, float*) const
        Status offsets(BatchCall, bool, bool, Branches, int64_t*) const
        Status legal_moves(BatchCall, const int64_t*, int32_t*) const
        Status chance_outcomes(BatchCall, const int64_t*, int32_t*, double*) const
        Status expand(BatchCall, Branches, const int64_t*, Children, double*) const
        Status find_turns(BatchCall, TurnOptions, shared_ptr[TurnLines]&) const
        Status play_turns(BatchCall, TurnLines, Children, int64_t*) const
        Status restore(BatchCall, bool) const
        Status evaluate(BatchCall, int64_t, float*) const
        Status sample(BatchCall, const int64_t*, uint64_t, Rows, Origin*) const
        Status playouts(BatchCall, int64_t, uint64_t, PlayoutResults) const

    cdef struct BatchExport:
        const Kernels* kernels
        const Engine* engine
