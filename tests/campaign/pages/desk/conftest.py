import pytest
from django.urls import reverse

from campaign.services.history import discrepancies
from games import services as games
from rules.campaign import game


class Sitting:
    """The umpire at the desk, filling in its forms as a browser would."""

    def __init__(self, club, client):
        self.club, self.client = club, client

    def url(self, row, page="change"):
        return reverse(f"admin:campaign_{row._meta.model_name}_{page}", args=[row.pk])

    def read(self, url):
        response = self.client.get(url)
        assert response.status_code == 200
        return response.text

    def blank(self, url):
        """What the form sends if nothing on it is touched."""
        form = self.client.get(url).context["form"]
        values = {field.html_name: field.value() for field in form}
        return {name: it for name, it in values.items() if it is not None and it is not False}

    def send(self, row, page="change", typed=None, *, query="", reason="It was miscounted"):
        url = self.url(row, page) + query
        return self.client.post(url, self.blank(url) | {"reason": reason} | (typed or {}))

    def rule(self, *args, **options):
        """A ruling that must be accepted, and must leave the campaign sound."""
        response = self.send(*args, **options)
        assert response.status_code == 302, response.context["form"].errors
        game.check_state(self.club.state)
        assert discrepancies(self.club.campaign) == []

    def refusal(self, *args, **options):
        """What the umpire is told of a ruling that must change nothing."""
        campaign = self.club.fresh()
        before = campaign.position, campaign.rulings.count(), campaign.records.count()
        response = self.send(*args, **options)
        assert response.status_code == 400
        campaign = self.club.fresh()
        assert (campaign.position, campaign.rulings.count(), campaign.records.count()) == before
        return response.text

    def army(self, key):
        return self.club.campaign.armies.get(key=key)

    def place(self, key):
        return self.club.campaign.holdings.get(place=key)

    def side(self, key):
        return self.club.campaign.sides.get(key=key)


@pytest.fixture
def desk(club, client_for):
    return Sitting(club, client_for(club.umpire))


@pytest.fixture
def log_for(club, client_for):
    """The page of rulings, as somebody reads it."""
    return lambda user: client_for(user).get(f"/campaigns/{club.campaign.slug}/rulings/").text


@pytest.fixture
def dispute(club):
    """Rome says that the host lost 6 spears at Veii, and Etruria says 2."""
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(6))
    games.dispute(table, games.Person(club.etruscan), club.roman_victory(2), reason="Only two")
    club.attend()
    return club.engagement
