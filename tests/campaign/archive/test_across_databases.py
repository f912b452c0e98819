import json
import subprocess
from pathlib import Path

import pytest

from tests.campaign.archive.veterans import before_its_import
from tests.services.servers import PostgreSQL
from tests.services.sites import MANAGE, environment_for

PLAY_AND_EXPORT = """
from tests.campaign.archive.veterans import finish, in_mid_campaign
assert connection.vendor == "sqlite"
finish(in_mid_campaign())
run("export_campaign", "small-war", folder / "from-sqlite.json")
"""
IMPORT_AND_EXPORT = """
from campaign.accounts.models import User
assert connection.vendor == "postgresql"
for name in ("spare", "samnite", "etruscan", "roman", "umpire", "organiser"):
    User.objects.create_user(name)
run("import_campaign", folder / "from-sqlite.json")
run("verify_campaign", "small-war")
run("export_campaign", "small-war", folder / "from-postgresql.json")
"""


def on_a_new_site(folder, name, steps, **settings):
    """In one process, since most of a command's time goes on starting Django."""
    opening = f"""
from pathlib import Path
from django.core.management import call_command as run
from django.db import connection
folder = Path({str(folder)!r})
run("migrate", verbosity=0)
"""
    done = subprocess.run(
        [*MANAGE, "shell", "--no-imports", "--command", opening + steps],
        env=environment_for(folder / name, **settings),
        cwd=Path(MANAGE[1]).parent,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(not PostgreSQL.programs(), reason="PostgreSQL is not installed")
def test_a_finished_campaign_from_sqlite_is_the_same_in_postgresql(tmp_path):
    on_a_new_site(tmp_path, "embedded", PLAY_AND_EXPORT)
    with PostgreSQL() as server:
        printed = on_a_new_site(tmp_path, "scaled", IMPORT_AND_EXPORT, DATABASE_URL=server.url)

    assert "A small war matches its history." in printed
    original = json.loads((tmp_path / "from-sqlite.json").read_bytes())
    copy = json.loads((tmp_path / "from-postgresql.json").read_bytes())
    assert original["position"]["phase"] == "finished"
    assert before_its_import(copy) == original
