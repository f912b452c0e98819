import json

import pytest
from django.urls import reverse

from games.access import Person
from games.forecast import current_forecast, start_forecast, summarise
from games.jobs.queue import run_waiting_jobs
from rules.results import Ending, Fate, Party, Result
from tests.games.club import SEED, play
from tests.rules.siege.armies import unit


def test_chances_and_losses_are_counted_from_the_runs():
    def run(lost):
        fates = (Fate(unit="blades", destroyed=lost - lost // 2, routed=lost // 2),)
        return Result(winner=list(Party)[lost > 6], ending=Ending.BEATEN, fates=fates)

    rosters = {Party.ATTACKER: [unit("blades", 11, "Bd")], Party.DEFENDER: [unit("gauls", 9, "Wb")]}
    forecast = summarise([run(lost) for lost in range(10)], rosters)
    assert [(each.winner, each.chance) for each in forecast.endings] == list(
        zip(Party, (0.7, 0.3), strict=True)
    )
    assert [(each.mean, each.low, each.high) for each in forecast.losses] == [
        (4.5, 1, 8),
        (0, 0, 0),
    ]


def test_c17_a_forecast_uses_other_dice_than_the_game(contested, rome):
    assert SEED not in json.loads(start_forecast(contested, Person(rome)).arguments_json).values()


def test_a_forecast_belongs_to_one_position(friendly, rome):
    assert start_forecast(friendly, Person(rome)) == current_forecast(friendly)
    play(friendly, rome, 1)
    assert current_forecast(friendly) is None


def test_a_forecast_shows_a_progress_bar_and_then_its_chances(
    friendly, rome, client_for, api_for, monkeypatch
):
    monkeypatch.setattr("games.forecast.RUNS", 10)
    client, page = client_for(rome), reverse("games:forecast", args=[friendly.pk])
    assert "<progress" in client.post(page, follow=True).text
    run_waiting_jobs()
    assert "From 10 games" in client.get(page).text
    reply = api_for(rome).get(f"/api/v1/games/{friendly.pk}/forecast/").json()
    assert sum(each["chance"] for each in reply["forecast"]["endings"]) == pytest.approx(1)
    assert friendly.entries.count() == 0
