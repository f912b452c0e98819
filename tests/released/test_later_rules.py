"""A released game keeps its opening and its log, however the rules change afterwards."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.accounts.models import User
from campaign.services import history
from campaign.services.copies import import_campaign
from games.kinds import kind_of, register
from tests.released.later_rules import later, play_on
from tests.services.sites import environment_for

FIRST_RELEASE = Path(__file__).parent / "0.1.0"


@pytest.fixture
def later_siege_rules():
    today = kind_of("siege")
    register(later(today))
    yield
    register(today)


def test_an_old_export_verifies_and_plays_on_under_later_rules(later_siege_rules, db):
    roman = User.objects.create_user("roman")
    campaign = import_campaign(io.BytesIO((FIRST_RELEASE / "export.json").read_bytes()), None)
    game = campaign.engagements.open().get().table

    play_on(game, roman)

    assert game.status == "settled"
    assert history.discrepancies(campaign) == []


def test_an_old_sites_half_logged_games_verify_and_play_on_under_later_rules(tmp_path):
    script = [sys.executable, "-m", "tests.released.later_rules", FIRST_RELEASE / "backup.zip"]

    ran = subprocess.run(script, env=environment_for(tmp_path), capture_output=True, text=True)

    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout.splitlines()[-1]) == {
        "half_logged": ["field", "siege"],
        "afterwards": ["settled"],
        "discrepancies": [],
    }
