from collections.abc import Iterator

from django.urls import URLPattern, path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import codec
from games.api.base import read
from games.api.schema import described
from games.kinds import all_kinds
from games.kinds.calculator import Calculator
from games.throttles import Calculations


def routes() -> Iterator[URLPattern]:
    for kind_key, kind in all_kinds().items():
        for calculator in kind.calculators:
            view = _view(kind_key, calculator).as_view()
            name = f"rules-{kind_key}-{calculator.key}"
            route = calculator.route or f"{kind_key}/{calculator.key}"
            yield path(f"rules/{route}/", view, name=name)


def _view(kind: str, calculator: Calculator) -> type[APIView]:
    class Calculate(APIView):
        authentication_classes = []
        permission_classes = [AllowAny]
        throttle_classes = [Calculations]

        @described(
            f"rules_{kind}_{calculator.key}",
            calculator.question,
            calculator.reply,
            problems=(400, 429),
            prefix=calculator.key.title(),
            summary=calculator.title,
            description=calculator.summary,
        )
        def post(self, request: Request) -> Response:
            answer = calculator.answer(read(request, calculator.question))
            return Response(codec.dump(calculator.reply, answer))

    return Calculate
