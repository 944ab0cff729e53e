"""Run the terminal program as `python -m potra`."""

import sys

from potra.cli import main

if __name__ == "__main__":
    sys.exit(main())
