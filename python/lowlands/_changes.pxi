# Changes to the rows of a batch. Undoing one would take a second copy of the rows, so Ctrl-C
# puts it off instead: the storage keeps it as `unfinished`, and whoever enters next finishes it.

@cython.internal
cdef class Change:
    """A change owns its arguments, which have been checked. It is made a part at a time."""

    cdef object values, where
    cdef int64_t done, count

    def __cinit__(self, values, where, int64_t count, *rest):
        self.values, self.where, self.count = values, where, count

    cdef int go_on(self, Storage storage) except -1:
        cdef int64_t end
        while self.done < self.count:
            end = min(self.done + ROWS_BETWEEN_SIGNALS, self.count)
            self.make(storage, Part(self.done, end, <uint8_t*>address(self.where)))
            self.done = end
            PyErr_CheckSignals()
        return 0

    cdef int make(self, Storage storage, Part part) except -1:
        raise NotImplementedError


@cython.internal
cdef class Deal(Change):
    """The values are the seeds."""

    cdef NewGames games

    def __cinit__(self, seeds, where, count, bint has_one_seed, bint explicit):
        self.games = NewGames(<uint64_t*>address(seeds), has_one_seed, explicit)

    cdef int make(self, Storage storage, Part part) except -1:
        return storage.kernels.start(storage.call, self.games, part)


@cython.internal
cdef class Step(Change):
    """The values are the moves."""

    cdef int make(self, Storage storage, Part part) except -1:
        cdef const Endings* endings = &storage.endings if storage.autoreset else NULL
        return storage.kernels.apply(storage.call, <int64_t*>address(self.values), endings, part)


@cython.internal
cdef class Copy(Change):
    """The values are triples for `target[indices] = source`.

    A storage that is the source keeps the change too, so that its rows are copied before they
    change. The two storages may by then have gone to two threads, which take turns.
    """

    cdef object turn

    def __cinit__(self, *arguments):
        self.turn = RLock()

    cdef int go_on(self, Storage storage) except -1:
        with self.turn:
            Change.go_on(self, storage)
            # The other storage may keep this for long, and must not keep the arrays.
            self.values = ()
        return 0

    cdef int make(self, Storage storage, Part part) except -1:
        for target, indices, source in self.values:
            target[indices[part.begin:part.end]] = source[part.begin:part.end]
        return 0
