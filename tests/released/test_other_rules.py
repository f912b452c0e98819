"""The profiles and classic campaigns that each release stored must open whole too."""

import io
from pathlib import Path

import pytest

from campaign import store
from campaign.services import history, turns
from campaign.services.copies import import_campaign
from campaign.services.locking import changing
from games.profiles import read_profile

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/profile.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_its_profile_opens(release):
    profile = read_profile((release / "profile.json").read_bytes())

    assert (profile.name, profile.unit_word) == ("Big battle", "element")


def test_its_classic_campaign_imports_verifies_and_plays_on(release, db):
    campaign = import_campaign(io.BytesIO((release / "classic.json").read_bytes()), None)
    state = store.load(campaign)
    assert (state.turn, len(state.sides), state.settings.profile.key) == (5, 6, "dba")

    with changing(campaign):
        turns.close_orders(campaign)

    assert campaign.turn == 6
    assert history.discrepancies(campaign) == []
