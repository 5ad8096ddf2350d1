"""The command line. Each command is a module with `add_arguments` and `run`, imported only when used."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from effortdesk import __version__
from effortdesk.errors import EffortDeskError, unknown_name

COMMANDS = {
    "inspect": "show how a file is read: its columns, roles, messages and rows",
    "estimate": "estimate a new project, or a sheet of them, from a history",
    "compare": "test methods on a history, to see which is most accurate",
    "methods": "list the methods, or one method's parameters",
}
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f'{message[0].upper()}{message[1:]}. See "{self.prog} --help".\n')


def main(words: Sequence[str] | None = None) -> int:
    """Run a command, or open the window. Returns the exit status."""
    words = list(sys.argv[1:] if words is None else words)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        if words and words[0] in COMMANDS:
            _run_command(words[0], words[1:])
            return 0
        return _open_window(words)
    except EffortDeskError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with "| head". Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run_command(name: str, words: list[str]) -> None:
    command = import_module(f"{__name__}.{name}")
    parser = _Parser(prog=f"effortdesk {name}", description=f"{COMMANDS[name].capitalize()}.")
    command.add_arguments(parser)
    command.run(parser.parse_args(words))


def _open_window(words: list[str]) -> int:
    commands = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="effortdesk",
        usage="effortdesk [FILE]\n       effortdesk COMMAND [--help] ...",
        description="Estimate a new project from the ones you have finished.",
        epilog=f"commands:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a history or workspace to open in the window"
    )
    parser.add_argument("--version", action="version", version=f"EffortDesk {__version__}")
    if words and not words[0].startswith("-") and not Path(words[0]).suffix and not Path(words[0]).exists():
        raise unknown_name("command or file", words[0], COMMANDS)
    path = parser.parse_args(words).file
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise EffortDeskError(
            'There is no display to open the window on. See "effortdesk --help" for the commands.'
        )

    from effortdesk.gui import app

    return app.main(path)
