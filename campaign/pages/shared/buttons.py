from django.core.exceptions import BadRequest
from django.http import HttpRequest


def button_value(request: HttpRequest, name: str) -> str:
    """For a post too small to have a form, which would refuse a null character itself."""
    value = request.POST.get(name, "")
    if "\0" in value:
        raise BadRequest("The value holds a null character.")
    return value
