"""`rubezh`, with secrets that follow from RUBEZH_TEST_SEED, so that no test depends on luck."""

import os
import random
import secrets
import sys

from rubezh.cli.main import main

if __name__ == "__main__":
    chance = random.Random(os.environ["RUBEZH_TEST_SEED"])
    secrets.token_hex = lambda size: chance.randbytes(size).hex()
    sys.exit(main())
