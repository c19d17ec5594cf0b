# Changes to the rows of a batch. Undoing one would take a second copy of the rows, so Ctrl-C
# puts it off instead: the storage keeps it as `unfinished`, and whoever enters next finishes it.

@cython.internal
cdef class Change:
    """Its arguments are checked and its own, so nothing but a signal can stop it."""

    cdef int go_on(self, Storage storage) except -1:
        raise NotImplementedError


@cython.internal
cdef class Deal(Change):
    cdef object seeds, where
    cdef NewGames games
    cdef Progress done

    def __cinit__(self, seeds, bint has_one_seed, bint explicit, where):
        self.seeds, self.where = seeds, where
        self.games = NewGames(<uint64_t*>address(seeds), has_one_seed, explicit)

    cdef int go_on(self, Storage storage) except -1:
        cdef const uint8_t* chosen = <uint8_t*>address(self.where)
        cdef Status status
        with nogil:
            status = storage.kernels.start(storage.call, self.games, chosen, self.done)
        return storage.check(status)


@cython.internal
cdef class Step(Change):
    cdef object moves, where
    cdef Progress done

    def __cinit__(self, moves, where):
        self.moves, self.where = moves, where

    cdef int go_on(self, Storage storage) except -1:
        cdef const int64_t* ids = <int64_t*>address(self.moves)
        cdef const uint8_t* chosen = <uint8_t*>address(self.where)
        cdef Endings endings
        endings.just_ended = <uint8_t*>address(storage.just_ended)
        endings.scores = <float*>address(storage.final_scores)
        endings.returns = <float*>address(storage.final_returns)
        cdef const Endings* kept = &endings if storage.autoreset else NULL
        cdef Status status
        with nogil:
            status = storage.kernels.apply(storage.call, ids, chosen, kept, self.done)
        return storage.check(status)


@cython.internal
cdef class Copy(Change):
    """`target[indices] = source` for each pair of arrays.

    A storage that is the source keeps it too, so that its rows are copied before they change.
    """

    cdef object indices, pairs, turn
    cdef int64_t done
    cdef bint busy

    def __cinit__(self, indices, list pairs):
        self.indices, self.pairs = indices, pairs
        self.turn = RLock()

    cdef int go_on(self, Storage storage) except -1:
        # The two storages may since have gone to two threads.
        with self.turn:
            self.copy_the_rest()
        return 0

    cdef int copy_the_rest(self) except -1:
        if self.busy:
            raise RuntimeError("a signal handler cannot use a batch that is being copied")
        self.busy = True
        try:
            while self.done < len(self.indices):
                part = part_from(self.done)
                for target, source in self.pairs:
                    target[self.indices[part]] = source[part]
                self.done = part.stop
            # The other storage may keep this for long, and must not keep the arrays.
            self.indices = self.pairs = ()
        finally:
            self.busy = False
        return 0
