"""The picture of how a game swung."""

from typing import Any

from django import template

from games.models import Game
from rules.results import Party
from rules.story.writing import Story

register = template.Library()

# In the drawing's own units. The attacker's half is above the level, and the defender's below.
_LEFT, _WIDTH, _LEVEL, _REACH = 14, 332, 70, 50
_MOST_TICKS = 12


@register.inclusion_tag("games/parts/swing.html")
def swing(game: Game, story: Story) -> dict[str, Any]:
    course = story.course
    if not course.periods:
        return {}
    points = [
        (round(_LEFT + _WIDTH * when / course.periods), round(_LEVEL - _REACH * balance))
        for when, balance in enumerate(course.balance)
    ]
    every = -(-course.periods // _MOST_TICKS)
    turned = story.turned_in
    return {
        "names": [game.names[party] for party in Party],
        "course": course,
        "line": " ".join(f"{x},{y}" for x, y in points),
        "ticks": [(points[when][0], when) for when in range(every, len(points), every)],
        "turning": points[turned] if turned and turned < len(points) else None,
        "in_words": story.swing,
    }
