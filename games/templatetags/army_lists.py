from django import template

from games.files.numbers import plain
from games.lists.wording import ROLE_NAMES, TRAIT_NAMES, legio_class

register = template.Library()
register.filter("points", plain)
register.filter("in_all", lambda unit: plain(unit.shown_price * unit.count))
register.filter("legio_class", legio_class)
register.filter("role_name", lambda role: ROLE_NAMES[role])
register.filter("trait_name", lambda trait: TRAIT_NAMES[trait])
