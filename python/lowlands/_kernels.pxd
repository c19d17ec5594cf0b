# The core's function table for batches. src/core/engine/kernels.hpp documents it.
# A kernel releases the GIL while it runs.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp cimport bool
from libcpp.memory cimport shared_ptr
from libcpp.string cimport string
from libcpp.vector cimport vector


cdef extern from "lowlands/engine/kernels.hpp" namespace "lowlands":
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

    cdef struct BatchCall:
        Rows rows
        Origin* origins
        int threads

    cdef cppclass Kernels:
        int start(BatchCall, NewGames, Part) except -1
        int check_moves(BatchCall, const int64_t*, const uint8_t*) except -1
        int apply(BatchCall, const int64_t*, const Endings*, Part) except -1
        int check_seats(BatchCall, const int64_t*) except -1
        int random_moves(BatchCall, uint64_t, int32_t*) except -1
        int bot_moves(BatchCall, string, const uint64_t*, const uint8_t*, int32_t*) except -1
        int play_opponents(BatchCall, vector[string], const uint64_t*, const int64_t*) except -1
        int players(BatchCall, int32_t*) except -1
        int turn_starts(BatchCall, uint8_t*) except -1
        int packed_masks(BatchCall, uint64_t*) except -1
        int byte_masks(BatchCall, uint8_t*) except -1
        int observe(BatchCall, const int64_t*, void*, bool) except -1
        int features(BatchCall, const int64_t*, float*) except -1
        int keys(BatchCall, uint64_t*) except -1
        int scores(BatchCall, bool, float*) except -1
        int offsets(BatchCall, bool, bool, Branches, int64_t*) except -1
        int legal_moves(BatchCall, const int64_t*, int32_t*) except -1
        int chance_outcomes(BatchCall, const int64_t*, int32_t*, double*) except -1
        int expand(BatchCall, Branches, const int64_t*, Children, double*) except -1
        int find_turns(BatchCall, TurnOptions, shared_ptr[TurnLines]&) except -1
        int play_turns(BatchCall, TurnLines, Children, int64_t*) except -1
        int restore(BatchCall, bool) except -1
        int evaluate(BatchCall, string, int, float*, float*) except -1
        int sample(BatchCall, const int64_t*, uint64_t, Rows, Origin*) except -1
        int playouts(BatchCall, int64_t, uint64_t, PlayoutResults) except -1

    cdef struct BatchExport:
        const Kernels* kernels
        BatchCall call
