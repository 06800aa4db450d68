"""Results go to standard output; notices and progress go to standard error."""

import json
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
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

    def note(message: Warning | str, *_: Any, **__: Any) -> None:
        if (notice := _as_notice(str(message))) not in notices:
            notices.append(notice)

    clock = threading.Thread(target=tick, daemon=True)
    clock.start()
    try:
        with line, warnings.catch_warnings():
            warnings.showwarning = note
            try:
                yield stage
            finally:
                finished.set()
                clock.join()
    except ValueError:
        print_notices(notices)
        raise


def _as_notice(warning: str) -> str:
    if warning.startswith("Glyph"):
        return "The plots' font lacks some letters of the names; they are drawn as boxes."
    return " ".join(warning.split())


def print_notices(notices: list[str]) -> None:
    for notice in notices:
        print(f"note: {notice}", file=sys.stderr)


def report(text: str, record: dict[str, Any], notices: list[str], as_json: bool) -> None:
    """Print `text`, which holds the notices, or else JSON, with the notices on stderr too."""
    if as_json:
        print_notices(notices)
        # Unlike the standard library, msgspec writes a withheld, infinite limit as JSON's null.
        print(json.dumps(msgspec.json.decode(msgspec.json.encode({**record, "notices": notices}))))
    else:
        # A console that lacks a letter of a name must not cost the user the result.
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "backslashreplace").decode(encoding))
