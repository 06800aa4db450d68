import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def finished_run():
    if not os.environ.get("SVMIR_RUN"):
        pytest.skip("needs a finished run: set SVMIR_RUN to the folder that holds its results/")
    return Path(os.environ["SVMIR_RUN"]).resolve()
