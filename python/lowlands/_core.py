"""The compiled core, in the build that suits this processor. _core.pyi gives its interface."""

import importlib
import importlib.util
import os


def _fastest_build() -> str:
    if os.environ.get("LOWLANDS_BASELINE") or not importlib.util.find_spec("lowlands._core_avx2"):
        return "lowlands._core_baseline"
    has_avx2 = importlib.import_module("lowlands._processor").HAS_AVX2
    return "lowlands._core_avx2" if has_avx2 else "lowlands._core_baseline"


_build = importlib.import_module(_fastest_build())
globals().update({name: value for name, value in vars(_build).items() if name[0] != "_"})
