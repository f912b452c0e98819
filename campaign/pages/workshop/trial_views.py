"""The page that has the computer play a scenario, and shows how even it is."""

from collections.abc import Iterator, Mapping
from math import sqrt
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.pages.workshop.open_scenario import OpenScenario, for_readers
from campaign.scenarios.format import Scenario
from campaign.services import scenarios as services
from games.throttles import Forecasts
from rules.words import and_list, mid_sentence

RUNS = ("10", "50", "200")
ENOUGH_OPEN_GAMES = 0.6  # a turn
MOST_ENDING_EARLY = 0.25


def _advice(scenario: Scenario, result: Mapping[str, Any]) -> Iterator[str]:
    """A side is favoured if it wins over 70% of the time, or 45% among three or more."""
    fair = 0.7 if len(scenario.sides) == 2 else 0.45
    for side in scenario.sides:
        if result["wins"].get(side.key, 0) > fair * result["runs"]:
            name = mid_sentence(side.name)
            yield f"This favours {name}. Give the others more troops or richer objectives."
    if result["engagements"] < result["turns"]:
        yield "There is less than one game a turn. Add armies, or start them closer together."
    if result["open_games"] < ENOUGH_OPEN_GAMES * result["turns"]:
        yield _more_open_games(scenario)
    if result["ended_early"] > MOST_ENDING_EARLY * result["runs"]:
        yield (
            f"{result['ended_early']} of {result['runs']} campaigns ended before the last turn, "
            "with only one side left free. Give each capital walls and a strong garrison, or move "
            "it further from the enemy."
        )


def _more_open_games(scenario: Scenario) -> str:
    rules = scenario.rules()
    switches = {"summons (C19)": rules.summons, "the limit on the field (C20)": rules.field_limit}
    off = and_list([name for name, is_on in switches.items() if not is_on])
    return (
        "Few games are open. Give each side several armies of like strength, have fewer "
        "fortresses with real garrisons, and set objectives that both sides want."
    ) + (f" Under Rules, switch on {off}." if off else "")


def _balance(scenario: Scenario, result: Mapping[str, Any]) -> dict[str, Any]:
    runs = result["runs"]
    return {
        "runs": runs,
        "shares": [(side, result["wins"].get(side.key, 0)) for side in scenario.sides],
        "draws": runs - sum(result["wins"].values()),
        "margin": round(100 / sqrt(runs)),  # two standard errors of an even chance, in points
        "advice": list(_advice(scenario, result)),
        "games_a_turn": result["engagements"] / result["turns"],
        "open_games_a_turn": result["open_games"] / result["turns"],
        "a_campaign": {
            "Turns": result["turns"] / runs,
            "Field battles": result["battles"] / runs,
            "Open assaults": result["open_assaults"] / runs,
            **{f"Sieges {ending}": count / runs for ending, count in result["sieges"].items()},
        },
    }


@for_readers
def trial(opened: OpenScenario) -> HttpResponse:
    asked = opened.request.POST.get("runs") or opened.request.GET.get("runs")
    runs = int(asked if asked and asked in RUNS else RUNS[0])
    if opened.request.method == "POST":
        Forecasts.insist(opened.request, "trials and forecasts have been asked for")
        services.start_trial(opened.scenario, runs)
        return redirect(f"{opened.url('trial')}?runs={runs}")
    job = services.trial_of(opened.scenario, runs)
    balance = _balance(opened.scenario, job.result) if job and job.result else None
    return opened.render("trial", "overview", job=job, balance=balance, choices=RUNS)
