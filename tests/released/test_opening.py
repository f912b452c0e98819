"""What each released version stored must open whole. Never rewrite those files."""

import io
from decimal import Decimal
from pathlib import Path

import pytest
import requests

from campaign import store
from campaign.scenarios.files import read_scenario
from campaign.scenarios.opening import opening_state
from campaign.services import history
from campaign.services.copies import import_campaign
from tests.services.sites import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_its_scenario_opens(release):
    state = opening_state(read_scenario((release / "scenario.json").read_bytes()))

    assert set(state.sides) == {"rome", "gauls"}
    assert state.holdings["alesia"].fortress is not None


def test_its_export_imports_and_verifies(release, db):
    campaign = import_campaign(io.BytesIO((release / "export.json").read_bytes()), None)

    state = store.load(campaign)
    assert (state.turn, state.sides["rome"].treasury) == (2, Decimal("62.5"))
    assert campaign.engagements.open().get().table.notes.get().text == "The walls"
    assert history.discrepancies(campaign) == []


def test_its_database_is_restored_migrated_and_served(release):
    with Site() as site:
        assert site.command("restore", release / "backup.zip").returncode == 0
        site.serve()
        token = site.command("issue_token", "roman").stdout.strip()

        def get(path):
            reply = requests.get(
                f"{site.url}/api/v1/{path}", headers={"Authorization": f"Token {token}"}
            )
            reply.raise_for_status()
            return reply.json()

        phases = {each["slug"]: each["phase"] for each in get("campaigns/")}
        assert phases == {"small-war": "engagements", "finished-war": "finished"}
        assert len([get(f"games/{each['id']}/actions/") for each in get("games/")]) == 4
        for slug in phases:
            assert site.command("verify_campaign", slug).returncode == 0
