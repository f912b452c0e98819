"""One definition gives a calculator its page, its route and its place in the API's schema."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel


@dataclass(frozen=True, kw_only=True)
class Calculator:
    key: str
    """The last part of its address: "honours"."""
    route: str = ""
    """Its place under the API's `rules/`, if not its kind and key."""
    title: str
    summary: str
    question: type[BaseModel]
    """Flags, numbers, choices, other models and lists of models. Titles label the page's form."""
    answer: Callable[[Any], Any]
    """From a question to a reply, or a `Refusal`."""
    reply: Any
    """The type of the reply: a dataclass or a model."""
    template: str
    """Draws `reply` beside the form. It is given `question` too."""
    example: Mapping[str, Any]
    """A question as the API would take it, with which the page opens."""
