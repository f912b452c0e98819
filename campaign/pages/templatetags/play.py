"""What a player's pages are written with."""

from decimal import Decimal

from django import template

from games import codec
from games.files.numbers import plain
from games.lists.wording import ROLE_NAMES
from rules.campaign.orders import Order
from rules.campaign.state import Banner
from rules.campaign.view import View
from rules.troops import Unit
from rules.words import and_list, mid_sentence

register = template.Library()
register.filter(and_list)


@register.filter
def counted(points: Decimal, view: View) -> str:
    """As the campaign's own game counts: the number alone."""
    return plain(view.settings.terms.number(points)).replace("-", "−")


@register.filter
def amount(points: Decimal, view: View) -> str:
    return view.settings.terms.amount(points)


@register.filter
def in_a_sentence(side: Banner) -> str:
    return mid_sentence(side.name)


@register.filter
def as_json(order: Order) -> str:
    return codec.to_json(Order, order)


@register.filter
def rank(unit: Unit) -> str:
    return ROLE_NAMES[unit.role] if unit.role else ""


@register.filter
def season(view: View) -> str:
    """C13: winter is the last turn of the year, and the other seasons share the rest."""
    settings = view.settings
    years, turn = divmod(view.turn - 1, settings.turns_a_year)
    fair_turns = settings.turns_a_year - settings.winter
    name = ("spring", "summer", "autumn", "winter")[3 * turn // fair_turns]
    return f"{name} of year {years + 1}" if settings.last_turn > settings.turns_a_year else name
