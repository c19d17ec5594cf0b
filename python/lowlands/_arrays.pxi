# Checks of the arrays that a caller hands to a batch. The kernels trust what passes them.

cdef void* address(array) except? NULL:
    """Where a C-contiguous array starts, or NULL for None. The caller keeps the array alive."""
    cdef Py_buffer view
    if array is None:
        return NULL
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* start = view.buf
    PyBuffer_Release(&view)
    return start


cdef slice part_from(int64_t first):
    """The next rows for NumPy to copy, which does not look for Ctrl-C by itself."""
    PyErr_CheckSignals()
    return slice(first, first + ROWS_BETWEEN_SIGNALS)


cpdef copy_as(array, dtype):
    if len(array) <= ROWS_BETWEEN_SIGNALS:
        return array.astype(dtype)
    copy = np.empty(array.shape, dtype)
    for first in range(0, len(array), ROWS_BETWEEN_SIGNALS):
        part = part_from(first)
        copy[part] = array[part]
    return copy


cpdef as_array(values):
    if not isinstance(values, (list, tuple, range)) or len(values) <= ROWS_BETWEEN_SIGNALS:
        return np.asarray(values)
    firsts = range(0, len(values), ROWS_BETWEEN_SIGNALS)
    return np.concatenate([np.asarray(values[part_from(first)]) for first in firsts])


cdef bint is_single(value) except -1:
    """NumPy would convert a whole sequence to answer."""
    return not isinstance(value, (list, tuple, range)) and np.ndim(value) == 0


cdef output(out, tuple shape, tuple dtypes):
    """A new array of the first type, or `out` if it can be written as it is."""
    if out is None:
        require_memory(prod(shape) * np.dtype(dtypes[0]).itemsize, "the result")
        return np.empty(shape, dtypes[0])
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    if out.dtype not in dtypes:
        allowed = " or ".join([np.dtype(dtype).name for dtype in dtypes])
        raise TypeError(f"out must hold {allowed}, not {out.dtype}")
    if out.shape != shape:
        raise LowlandsError(f"out must have the shape {shape}, not {out.shape}")
    flags = out.flags
    if not (flags.c_contiguous and flags.writeable and flags.aligned):
        raise LowlandsError("out must be C-contiguous, aligned and writable")
    return out


cdef prefix(out, int64_t size, dtype):
    """The same for a result whose length the caller cannot know: `out` may be longer."""
    if isinstance(out, np.ndarray) and out.ndim == 1:
        if len(out) < size:
            raise LowlandsError(f"out has room for {len(out):,} values, and {size:,} are needed")
        out = out[:size]
    return output(out, (size,), (dtype,))


cdef tuple outputs(out, int count):
    """The parts of an `out` for several results."""
    if out is None:
        return (None,) * count
    if not isinstance(out, tuple) or len(out) != count:
        raise TypeError(f"out must be a tuple of {count}")
    arrays = [part for part in out if isinstance(part, np.ndarray)]
    for first, second in combinations(arrays, 2):
        if np.may_share_memory(first, second):
            raise LowlandsError("the parts of out must not share memory")
    return out


cdef integers(values, int64_t count, str what):
    """A private int64 copy, which no other thread can change between the check and its use."""
    array = as_array(values)
    if array.shape != (count,):
        raise LowlandsError(f"{what} must have the shape ({count},), not {array.shape}")
    kind = array.dtype.kind
    if kind == "O" and all([type(value) is int for value in array]):
        return np.clip(array, -2**62, 2**62).astype(np.int64)
    if kind not in "iu" and count > 0:
        raise TypeError(f"{what} must be integers, not {array.dtype}")
    if array.dtype == np.uint64:
        # Narrowing would turn 2**64 - 1 into NO_MOVE.
        array = np.minimum(array, np.uint64(2**62))
    return copy_as(array, np.int64)


cdef seats_or_none(seats, int64_t count):
    if seats is None:
        return None
    return integers(np.full(count, seats) if is_single(seats) else seats, count, "seats")


cdef flags_or_none(flags, int64_t count, str what="where"):
    if flags is None:
        return None
    array = np.array(as_array(flags), order="C")
    if array.shape != (count,):
        raise LowlandsError(f"{what} must have the shape ({count},), not {array.shape}")
    if array.dtype != np.bool_ and count > 0:
        raise TypeError(f"{what} must hold bools, not {array.dtype}")
    return array


cdef seed_per_row(seed, int64_t count):
    if is_single(seed):
        return np.full(count, integer(seed, "seed", 0, MAX_SEED), np.uint64)
    if len(seed) != count:
        raise LowlandsError(f"expected one seed or {count}, not {len(seed)}")
    if isinstance(seed, np.ndarray) and seed.ndim == 1 and seed.dtype.kind == "u":
        return copy_as(seed, np.uint64)
    return np.fromiter((integer(each, "seed", 0, MAX_SEED) for each in seed), np.uint64, count)
