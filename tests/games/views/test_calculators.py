import pytest
from django.urls import reverse

from games.kinds import all_kinds
from games.throttles import Calculations
from games.views.calculator_form import QuestionForm, as_form_data

CALCULATORS = [
    pytest.param(key, each, id=each.key)
    for key, kind in all_kinds().items()
    for each in kind.calculators
]
HONOURS = "/games/calculators/siege/honours/"


@pytest.mark.parametrize(("kind", "calculator"), CALCULATORS)
def test_a_page_and_its_route_take_the_same_question(kind, calculator, client_for, api_for):
    example = calculator.question.model_validate(calculator.example)
    form = QuestionForm(calculator.question, dict(as_form_data(example)))
    assert form.is_valid()
    assert form.question() == example
    page = client_for().get(reverse("games:calculator", args=[kind, calculator.key]))
    route = calculator.route or f"{kind}/{calculator.key}"
    reply = api_for().post(f"/api/v1/rules/{route}/", calculator.example)
    assert (page.status_code, reply.status_code) == (200, 200)


def test_s18_an_empty_row_is_passed_over(client_for):
    sent = {"commands.0.elements": "", "commands.1.elements": "12", "commands.1.die": "4"}
    [command] = client_for().get(HONOURS, sent).context["question"].commands
    assert (command.elements, command.die) == (12, 4)


def test_a_half_filled_row_is_named(client_for):
    page = client_for().get(HONOURS, {"commands.0.elements": "12"})
    assert (page.status_code, len(page.context["problems"])) == (400, 1)


def test_calculators_are_rate_limited_at_no_fewer_than_600_a_minute(api_for, monkeypatch):
    limit = Calculations()
    assert limit.num_requests * 60 / limit.duration >= 600
    monkeypatch.setattr(Calculations, "rate", "2/min")
    sent = {"commands": [{"elements": 12, "die": 4}]}
    replies = [api_for().post("/api/v1/rules/siege/honours/", sent) for _ in range(3)]
    assert [each.status_code for each in replies] == [200, 200, 429]


def test_the_reference_sheet_joins_both_games(client_for):
    assert len(client_for().get(reverse("games:reference")).context["halves"]) == 2
