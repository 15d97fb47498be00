"""Released code, from git's history."""

import subprocess
from pathlib import Path

RELEASE_1_0, RELEASE_1_1 = "cbd9ac3", "4838dab"


def unpack(commit, folder):
    root = Path(__file__).parents[1]
    tar = subprocess.run(["git", "archive", commit], cwd=root, capture_output=True)
    assert tar.returncode == 0, "This needs the whole history: git fetch --unshallow"
    subprocess.run(["tar", "-x"], input=tar.stdout, cwd=folder, check=True)
