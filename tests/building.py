"""Running CMake from a test."""

import os
import subprocess
import sysconfig


def cmake(*arguments):
    # The test extra puts cmake and ninja beside Python, which may not be on the path.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        ["cmake", *arguments],
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
