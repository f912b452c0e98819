"""The OpenAPI document. It takes seconds to make and anybody may ask, so it is made once."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


@cache
def _written_by(renderer: type[BaseRenderer]) -> Any:
    document = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return renderer().render(document, renderer.media_type, {})


class Schema(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer
        document = _written_by(type(renderer))  # type: ignore[arg-type]
        return HttpResponse(document, renderer.media_type)
