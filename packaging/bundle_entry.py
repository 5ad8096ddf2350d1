"""Where the standalone application starts."""

import sys

from effortdesk.evaluation import workers

if sys.argv[1:] == [workers.WORKER_FLAG]:
    workers.serve()
else:
    from effortdesk.cli import main

    sys.exit(main())
