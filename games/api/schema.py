"""Puts any type that the codec can read into the OpenAPI document."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.serializers import ListSerializer, Serializer

from games import codec

View = TypeVar("View", bound=Callable[..., Any])

_PROBLEMS = {
    400: "What is wrong, by field.",
    401: "The token is not valid.",
    403: "The caller’s part in the game does not allow this.",
    404: "There is no such game.",
    409: "The game has moved on, or is closed.",
    429: "Too many requests.",
}


class Shape(Serializer[Any]):
    """Stands where the schema expects a serializer. It is described only when that is asked for."""

    def __init__(self, shape: Any, name: str) -> None:
        super().__init__()
        self.shape, self.component = shape, name


class ShapeExtension(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Shape

    def get_name(self, auto_schema: Any, direction: str) -> str:
        return str(self.target.component)

    def get_identity(self, auto_schema: Any, direction: str) -> Any:
        return self.target.shape

    def map_serializer(self, auto_schema: Any, direction: str) -> dict[str, Any]:
        return codec.json_schema(self.target.shape, reply=direction == "response")


def described(
    operation: str,
    takes: Any = None,
    gives: Any = None,
    *,
    status: int = 200,
    problems: Sequence[int] = tuple(_PROBLEMS),
    prefix: str = "Game",
    **options: Any,
) -> Callable[[View], View]:
    """`gives` is a type, or a list holding one for a reply that is a list."""

    def shape(of: Any) -> Shape:
        return Shape(of, prefix + of.__name__.removeprefix(prefix))

    if isinstance(gives, list):
        reply: Any = ListSerializer(child=shape(gives[0]))
    else:
        reply = gives and shape(gives)
    refusals = {code: OpenApiResponse({"type": "object"}, _PROBLEMS[code]) for code in problems}
    return extend_schema(
        operation_id=operation,
        request=takes and shape(takes),
        responses={status: reply, **refusals},
        **options,
    )
