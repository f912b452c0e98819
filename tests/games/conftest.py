import pytest

from tests.games.club import campaign_game, new_game


@pytest.fixture
def rome(person):
    return person("caesar")


@pytest.fixture
def gaul(person):
    return person("vercingetorix")


@pytest.fixture
def umpire(person):
    return person("umpire")


@pytest.fixture
def friendly(rome):
    """A stand-alone siege, hosted by Rome's player."""
    return new_game(creator=rome)


@pytest.fixture
def contested(rome, gaul, umpire):
    """A siege that belongs to a campaign."""
    return campaign_game(rome, gaul, umpire)
