"""`python -m tandem`. This folder installs as the top of the package."""

import sys

from tandem.app.cli._main import main

if __name__ == "__main__":
    sys.exit(main())
