import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def program(*names):
    """The first of these programs that is installed. Without one, skip; in CI, fail."""
    path = os.pathsep.join([str(ROOT / ".tools" / "bin"), os.environ["PATH"]])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"{names[0]} is not installed")
