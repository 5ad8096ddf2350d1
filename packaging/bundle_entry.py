"""Where the standalone application starts."""

import sys

from effortdesk.evaluation import workers

if sys.argv[1:] == [workers.HELPER_FLAG]:
    workers.serve()
else:
    from effortdesk.cli import main

    sys.exit(main())
