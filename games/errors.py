"""How a refusal by a service reaches the person who asked."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm

from rules.reasons import Refusal


class Stale(Refusal):
    """The request was made for a turn or position that has since moved on. It answers 409."""


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Shows a refusal as an error of `form`, so that the page comes back with what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
