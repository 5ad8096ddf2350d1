"""python -m tests.benchmarks.reproduction [PAPER ...] [--runs N]"""

import argparse
import time

from effortdesk.errors import EffortDeskError
from tests.benchmarks.reproduction import analogy, gp, grey, haco_ba

PAPERS = {"grey": grey, "analogy": analogy, "haco-ba": haco_ba, "gp": gp}


def main():
    parser = argparse.ArgumentParser(description="Rerun the papers' experiments, and print Markdown tables.")
    parser.add_argument("papers", nargs="*", metavar="PAPER", help=f"any of {', '.join(PAPERS)}; default all")
    parser.add_argument("--runs", type=int, help="runs of each experiment; default 30, and 100 for gp")
    arguments = parser.parse_args()
    if set(arguments.papers) - set(PAPERS):
        parser.error(f"choose papers from {', '.join(PAPERS)}")
    if arguments.runs is not None and arguments.runs < 2:
        parser.error("--runs takes 2 or more")
    for name in arguments.papers or PAPERS:
        started = time.process_time()
        try:
            PAPERS[name].reproduce(arguments.runs or PAPERS[name].RUNS)
        except EffortDeskError as error:
            parser.exit(1, f"{error}\n")
        print(f"{name}: {time.process_time() - started:.1f} CPU seconds in all.\n", flush=True)


if __name__ == "__main__":
    main()
