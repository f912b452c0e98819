import pytest

from tests.campaign.pages.chronicle.wars import address, short_war


@pytest.fixture
def club(db):
    """Two turns long, and open to spectators."""
    return short_war()


@pytest.fixture
def read(club, client_for):
    """read(user, "dice/") is that page of the chronicle."""
    return lambda user, page="": client_for(user).get(address(club, page))
