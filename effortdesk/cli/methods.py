"""effortdesk methods"""

import argparse
import json
from typing import Any

from effortdesk.methods.contract import Method
from effortdesk.methods.registry import METHODS, method_named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a method whose parameters to show")
    parser.add_argument("--json", action="store_true", help="print JSON, parameters included")


def run(arguments: argparse.Namespace) -> None:
    methods = [method_named(arguments.name)] if arguments.name else list(METHODS.values())
    if arguments.json:
        print(json.dumps([_described(method) for method in methods], indent=2))
        return
    width = max(len(method.name) for method in methods)
    for method in methods:
        print(f"{method.name:<{width}}  {method.summary}")
    if arguments.name:
        for parameter in _described(methods[0])["parameters"]:
            when = "".join(
                f" Only with {name}={' or '.join(map(str, values))}."
                for name, values in parameter["when"].items()
            )
            print(f"\n  {parameter['name']} (default: {parameter['default']}) takes {parameter['accepts']}.")
            print(f"    {parameter['help']}{when}")


def _described(method: Method) -> dict[str, Any]:
    defaults = method.settings()
    return {
        "name": method.name,
        "label": method.label,
        "family": method.family,
        "summary": method.summary,
        "published": method.published,
        "parameters": [
            {
                "name": p.name,
                "default": defaults[p.name],
                "accepts": p.accepts,
                "help": p.help,
                "when": p.when,
            }
            for p in method.parameters
        ],
    }
