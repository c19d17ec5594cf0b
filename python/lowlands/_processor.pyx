"""Asks the processor what it has, before any code that needs the answer is loaded."""

cdef extern from *:
    """
    static int has_x86_64_v3() {
      return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
             __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma") &&
             /* Before Zen 3, AMD runs pdep and pext in slow microcode. */
             !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
    }
    """
    bint has_x86_64_v3()

HAS_AVX2 = has_x86_64_v3()
