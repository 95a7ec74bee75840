"""Replays with the options in its argument, and prints the result and the refunds that were made."""

import json
import sys

from shop import answer, client, refunds

result = client.replay(answer, code_change="skip", **json.loads(sys.argv[1]))
print(json.dumps({**result, "refunds": refunds}, default=str))
