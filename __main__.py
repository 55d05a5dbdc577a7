"""`python -m dsafit`, which is the `dsafit` command."""

import sys

from dsafit.components.cli.main import main

sys.exit(main())
