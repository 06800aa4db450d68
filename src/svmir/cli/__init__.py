"""The `svmir` command. The numeric stack is imported only once the arguments are understood."""

import gc
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from svmir.cli.arguments import parse
from svmir.wording import printable

_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return the exit status: 1 for bad input, 2 for bad arguments."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if words[:1] == ["reproduce"]:
            # -P keeps a folder of the user's called "reproduction" from shadowing the package.
            command = [sys.executable, "-P", "-m", "reproduction", *words[1:]]
            if argv is None and os.name == "posix":
                # As a child, the workflow would be killed on Ctrl-C before it had ended its jobs.
                os.execv(sys.executable, command)
            return subprocess.call(command)
        arguments = parse(words)
        _load(arguments.command, own_process=argv is None).run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        return _fail("there is not enough memory. Keep fewer rows or columns.")
    except ValueError as error:
        return _fail(str(error))
    return 0


def _load(command: str, own_process: bool) -> ModuleType:
    """Modules live until the exit, and collecting garbage among them costs half a second."""
    if own_process:
        gc.disable()
    module = import_module(f"svmir.cli.{command}")
    if own_process:
        gc.freeze()
        gc.enable()
    return module


def _fail(message: str) -> int:
    print(f"svmir: error: {printable(' '.join(message.split()), 2000)}", file=sys.stderr)
    return 1
