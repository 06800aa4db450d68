"""Results go to standard output; notices and progress go to standard error."""

import json
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

QUIET_SECONDS = 3


@contextmanager
def progress(notices: list[str]) -> Iterator[Callable[[str], None]]:
    """Show the current stage and the time taken, once work turns out to be long.

    Yields the function that names a new stage. Warnings are added to `notices`, and on failure
    the notices so far are printed, as they often hold the cause.
    """
    finished, pause = threading.Event(), 1 if sys.stderr.isatty() else 5
    line = tqdm(bar_format="{desc} [{elapsed}]", delay=QUIET_SECONDS, leave=False, miniters=0)

    def tick() -> None:
        while not finished.wait(pause):
            line.update(0)

    def stage(name: str) -> None:
        line.set_description_str(name, refresh=False)
        line.update(0)

    clock = threading.Thread(target=tick, daemon=True)
    clock.start()
    try:
        with line, warnings.catch_warnings(record=True) as caught:
            try:
                yield stage
            finally:
                finished.set()
                clock.join()
    except ValueError:
        _print_notices(notices)
        raise
    notices += dict.fromkeys(_as_notice(str(warning.message)) for warning in caught)


def _as_notice(warning: str) -> str:
    if warning.startswith("Glyph"):
        return "The plots' font lacks some letters of the names; they are drawn as boxes."
    return " ".join(warning.split())


def _print_notices(notices: list[str]) -> None:
    for notice in notices:
        print(f"note: {notice}", file=sys.stderr)


def report(text: str, record: dict[str, Any], notices: list[str], as_json: bool) -> None:
    """Print the result as `text` with the notices above it, or as JSON with them on stderr."""
    if as_json:
        _print_notices(notices)
        print(json.dumps({**record, "notices": notices}, allow_nan=False))
    else:
        # A console that lacks a letter of a name must not cost the user the result.
        encoding = sys.stdout.encoding or "utf-8"
        print(with_notices(text, notices).encode(encoding, "backslashreplace").decode(encoding))


def with_notices(text: str, notices: list[str]) -> str:
    return "\n".join([*notices, "", text] if notices else [text])
