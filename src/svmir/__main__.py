"""`python -m svmir`."""

import sys

from svmir.cli import main

if __name__ == "__main__":
    sys.exit(main())
