from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic_core import to_jsonable_python
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import codec
from games.access import Access, Person, as_spectator
from games.api import replies
from games.models import Game
from rules.reasons import Refusal

GAME_KEY = "Game-Key"
LARGEST_BODY = 1024 * 1024


class MemberOrGuest(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.user.is_authenticated or GAME_KEY in request.headers


def read(request: Request, shape: Any) -> Any:
    if len(request.body) > LARGEST_BODY:
        raise Refusal("The request is larger than 1 MB.")
    try:
        return codec.parse(shape, request.data)
    except RecursionError:
        raise Refusal("The request is nested too deeply.") from None


def reply(data: Any, status: int = 200) -> Response:
    return Response(to_jsonable_python(data), status)


@extend_schema(
    parameters=[
        OpenApiParameter(
            GAME_KEY, str, "header", description="The key from a guest’s link, in place of a token."
        )
    ]
)
@method_decorator(never_cache, "dispatch")
class GameView(APIView):
    permission_classes = [MemberOrGuest]

    @property
    def person(self) -> Person:
        user = self.request.user
        return Person(
            user if user.is_authenticated else None, [self.request.headers.get(GAME_KEY, "")]
        )

    def access(self, game_id: UUID) -> Access:
        return as_spectator(get_object_or_404(Game, pk=game_id), self.person)

    def reply_with_game(self, access: Access) -> Response:
        return reply(replies.game_in_full(access))
