"""Records a run that reads the database or, given "replay", replays it on a branch."""

import json
import os
import subprocess
import sys

from bitfab import get_current_replay_branch
from shop import client


@client.span("status")
def status():
    branch = get_current_replay_branch()
    url = branch.database_url if branch else os.environ["DATABASE_URL"]
    psql = [os.environ["PSQL"], "--no-psqlrc", "-Atc", "select status from orders", url]
    return subprocess.check_output(psql, text=True).strip()


if sys.argv[1:] == ["replay"]:
    print(json.dumps(client.replay(status, db_branch=True, code_change="skip"), default=str))
else:
    print(json.dumps(status()))
assert client.close()
