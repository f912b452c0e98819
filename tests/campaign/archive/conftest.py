import pytest

from tests.campaign.archive.veterans import in_mid_campaign


@pytest.fixture
def veterans(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return in_mid_campaign()
