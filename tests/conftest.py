import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

# A run started in the background ignores Ctrl-C, and so would the programs that its tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

ORACLES = Path(__file__).parent / "oracles"


def _reference(name):
    """A folder of third-party material, which the repository does not hold."""
    root = os.environ.get("SVMIR_REFERENCE")
    if root is None or not (Path(root) / name).is_dir():
        pytest.skip(f"needs third-party files: set SVMIR_REFERENCE to a folder that holds {name}/")
    return Path(root) / name


@pytest.fixture(scope="session")
def mirror():
    return _reference("mirror")


@pytest.fixture(scope="session")
def tidy_reference():
    return _reference("data")


@pytest.fixture(scope="session", params=["sim_ratio", "ais"])
def oracle(request):
    """A data set with the outputs of R's packages for it."""
    from helpers import Oracle

    name = request.param
    return Oracle(ORACLES / name if name == "sim_ratio" else _reference("oracles") / name)
