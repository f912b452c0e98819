import pytest

from games import services
from games.access import Person
from games.history.records import records
from games.models import Game
from rules.results import Party
from tests.games.club import new_game, victory
from tests.games.views.test_pages import url


@pytest.fixture
def battle(rome):
    return new_game("field", creator=rome)


@pytest.fixture
def link(battle, rome):
    return services.invite_guest(battle, Person(rome), Party.DEFENDER, "Ambiorix").link


def test_inviting_a_guest_puts_nothing_on_the_hosts_record(battle, link, rome, client_for):
    services.report(battle, Person(rome), victory(Party.DEFENDER))
    assert records(Person(rome)) == []
    assert "only if you say which side" in client_for(rome).get(url("players", battle)).text


def test_a_member_who_joins_by_link_has_the_game_on_their_record(
    battle, link, rome, gaul, client_for
):
    client_for(rome).get(link)
    assert "counts in your record" in client_for(gaul).get(link).text
    services.report(battle, Person(rome), victory(Party.DEFENDER))
    assert [(row["user"], row["won"]) for row in records(Person(rome))] == [(gaul, 1)]


def test_a_guest_can_dispute_the_hosts_report(battle, link, rome, client_for):
    services.report(battle, Person(rome), victory())
    guest = client_for()
    guest.get(link)
    assert "Dispute it" in guest.get(url("result", battle)).text

    guest.post(url("dispute", battle), {"ending": "drawn:nobody"})

    assert Game.objects.get().status == Game.Status.DISPUTED
    assert "the result is disputed" in client_for(rome).get("/").text
    client_for(rome).post(url("confirm", battle, 2))
    assert "disputed" not in client_for(rome).get("/").text
    assert services.result_of(battle).winner is None


@pytest.mark.parametrize("page", ["result", "story"])
def test_a_reports_note_is_shown_with_its_lines(battle, rome, client_for, page):
    host = client_for(rome)
    host.post(url("report", battle), {"ending": "drawn:nobody", "reason": "Dusk <fell>\r\nRain"})
    assert "Dusk &lt;fell&gt;<br>Rain" in host.get(url(page, battle)).text
