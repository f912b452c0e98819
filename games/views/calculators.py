from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.kinds import all_kinds
from games.kinds.calculator import Calculator
from games.throttles import Calculations
from games.views.calculator_form import QuestionForm, as_form_data
from games.views.visits import too_many
from rules.reasons import Refusal


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "games/calculators/index.html", {"kinds": all_kinds()})


@require_safe
def page(request: HttpRequest, kind: str, key: str) -> HttpResponse:
    others = all_kinds()[kind].calculators if kind in all_kinds() else ()
    calculator = next((each for each in others if each.key == key), None)
    if calculator is None:
        raise Http404
    if Calculations.refuses(request):
        return too_many(request)
    example = calculator.question.model_validate(calculator.example)
    form = QuestionForm(calculator.question, request.GET or dict(as_form_data(example)))
    context = {"kind": kind, "others": others, "calculator": calculator, "form": form}
    context |= _worked_out(calculator, form)
    status = 400 if "problems" in context else 200
    return render(request, "games/calculators/page.html", context, status=status)


def _worked_out(calculator: Calculator, form: QuestionForm) -> dict[str, Any]:
    if not form.is_valid():
        return {"problems": list(form.problems())}
    try:
        question = form.question()
        return {"question": question, "reply": calculator.answer(question)}
    except Refusal as refusal:
        return {"problems": [str(refusal)]}
