"""Where the standalone application starts."""

import sys

from effortdesk.evaluation import worker_process

if sys.argv[1:] == [worker_process.WORKER_FLAG]:
    worker_process.serve()
else:
    from effortdesk.cli import main

    sys.exit(main())
