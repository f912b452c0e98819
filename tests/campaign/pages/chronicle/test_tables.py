import pytest

from campaign.accounts.models import User
from tests.campaign.clubs import small_war
from tests.campaign.pages.chronicle.wars import address, rows, short_war, win_at_veii


def test_results_give_each_game_fought_with_its_public_losses(club, read):
    win_at_veii(club, destroyed=11)
    reply = read(None, "results.csv")
    assert reply["Content-Disposition"] == 'attachment; filename="a-small-war-results.csv"'
    assert rows(reply) == [
        {
            "Turn": "1",
            "Game": "Battle of Veii",
            "Kind": "battle",
            "Place": "Veii",
            "Attacker": "Rome",
            "Defender": "Etruria",
            "Winner": "Rome",
            "Ending": "beaten",
            "Attacker lost": "0",
            "Defender lost": "11",
            "Attacker's players": "roman",
            "Defender's players": "etruscan",
            "Settled": "Reported by the players",
        }
    ]


def test_a_game_still_to_be_fought_is_not_a_result(club, read):
    club.give_battle()
    assert rows(read(club.roman, "results.csv")) == []


def test_standings_count_prestige_won_and_three_for_each_place(club, read):
    win_at_veii(club)
    first = rows(read(None, "standings.csv"))[0]
    # Four spears at 5 AP are 2 prestige, and Veii is Rome's fourth place.
    wanted = {"Rank": "1", "Side": "Rome", "Prestige won": "2", "Places": "4", "Total": "14"}
    assert wanted.items() <= first.items()


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2+3", "@cmd"])
def test_no_name_becomes_a_formula(db, client_for, name):
    sides = [side.model_dump(mode="json", exclude_defaults=True) for side in small_war().sides]
    club = short_war(sides=[sides[0] | {"name": name}, *sides[1:]])
    User.objects.filter(username="roman").update(name=name)
    win_at_veii(club)
    for file, cells in (("results.csv", 3), ("standings.csv", 2)):
        [row, *_] = rows(client_for().get(address(club, file)))
        assert [cell for cell in row.values() if name in cell] == [f"'{name}"] * cells
