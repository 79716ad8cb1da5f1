"""`python -m polysem`."""

import sys

from polysem.cli.main import main

sys.exit(main())
