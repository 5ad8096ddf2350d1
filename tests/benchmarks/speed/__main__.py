"""Every speed figure in docs/speed.md, on an otherwise idle machine.

python -m tests.benchmarks.speed [peers] [features] [window] [growth]

The peers are optional: pip install ".[benchmark]". Rows on public histories need EFFORTDESK_DATASETS.
"""

import os
import platform
import subprocess
import sys

PARTS = ("peers", "features", "window", "growth")

if __name__ == "__main__":
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n", flush=True)
    # A process for each part, so that none finds another's imports, caches or workers ready.
    for part in sys.argv[1:] or PARTS:
        subprocess.run([sys.executable, "-m", f"{__package__}.{part}"], check=True)
