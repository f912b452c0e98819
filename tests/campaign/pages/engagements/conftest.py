import pytest


@pytest.fixture
def table(club):
    """The game of the battle of Veii, waiting to be fought."""
    return club.give_battle()


@pytest.fixture
def url(club, table):
    return club.engagement.get_absolute_url()
