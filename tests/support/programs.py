import os
import shutil

import pytest


def missing(what):
    """The test is skipped, except in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def find_program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])
