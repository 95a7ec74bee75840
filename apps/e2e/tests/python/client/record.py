"""Answers the orders in its arguments, as production would."""

import sys
from contextlib import suppress
from datetime import date

from shop import answer, client

for order in sys.argv[1:]:
    with suppress(LookupError):
        answer(int(order), today=date(2026, 3, 10))
assert client.close()
