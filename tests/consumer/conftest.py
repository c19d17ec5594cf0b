"""One unoptimised build of the core serves every test here. CFLAGS and CXXFLAGS reach it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from building import cmake

HERE = Path(__file__).parent
ROOT = HERE.parent.parent


def build(folder, **definitions):
    unoptimised = {"CMAKE_BUILD_TYPE": "Debug", "CMAKE_CXX_FLAGS_DEBUG": "-O0"}
    options = [f"-D{name}={value}" for name, value in (unoptimised | definitions).items()]
    cmake("-S", HERE, "-B", folder, "-G", "Ninja", *options)
    cmake("--build", folder, "--parallel", str(min(os.cpu_count() or 1, 8)))
    return folder


@pytest.fixture(scope="session")
def as_subdirectory(tmp_path_factory):
    return build(
        tmp_path_factory.mktemp("subdirectory"),
        LOWLANDS_SOURCE=ROOT,
        LOWLANDS_INSTALL="ON",
        LOWLANDS_WERROR="ON",
        Python_EXECUTABLE=sys.executable,
    )


@pytest.fixture(scope="session")
def moved_prefix(as_subdirectory, tmp_path_factory):
    first = tmp_path_factory.mktemp("installed")
    cmake("--install", as_subdirectory, "--prefix", first)
    return Path(shutil.move(first, tmp_path_factory.mktemp("moved") / "another place"))


@pytest.fixture(scope="session")
def as_package(moved_prefix, tmp_path_factory):
    return build(tmp_path_factory.mktemp("package"), CMAKE_PREFIX_PATH=moved_prefix)


@pytest.fixture(scope="session")
def as_c_package(moved_prefix, tmp_path_factory):
    return build(tmp_path_factory.mktemp("c"), CMAKE_PREFIX_PATH=moved_prefix, C_ONLY="ON")


@pytest.fixture
def run(tmp_path):
    """Runs a program far from the sources, with no way to find Python, and gives its lines."""

    def call(*command):
        done = subprocess.run(command, cwd=tmp_path, env={}, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.splitlines()

    return call
