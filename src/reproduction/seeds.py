"""Random numbers that depend on what is drawn, never on when or where."""

import hashlib
import json

import numpy as np


def generator(seed: int, *identity: str | int | float) -> np.random.Generator:
    """The stream of the thing that `identity` names, under the master `seed`."""
    digest = hashlib.sha256(json.dumps([seed, *identity]).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest[:16], "little"))
