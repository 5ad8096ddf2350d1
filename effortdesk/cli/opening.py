"""A command's FILE: a saved workspace, or a sheet read with the import options."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from effortdesk.cli.source import add_history_arguments, history_from
from effortdesk.errors import EffortDeskError
from effortdesk.workspace.document import Workspace
from effortdesk.workspace.storage import SUFFIX, load_workspace


def workspace_from(arguments: Namespace) -> Workspace:
    if Path(arguments.file).suffix.lower() != SUFFIX:
        return Workspace(history_from(arguments))
    plain = ArgumentParser()
    add_history_arguments(plain)
    for option, default in vars(plain.parse_args(["--", arguments.file])).items():
        if getattr(arguments, option) != default:
            flag = f"--{option.replace('_', '-')}"
            raise EffortDeskError(
                f"{flag} is for reading a sheet. Change a workspace's columns in the window."
            )
    return load_workspace(Path(arguments.file))
