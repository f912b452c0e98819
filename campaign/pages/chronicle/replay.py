"""The map at each stage of the campaign, for the slider."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from campaign import store
from campaign.models import Campaign, Record
from campaign.pages.chronicle import telling
from campaign.pages.chronicle.viewpoints import Viewpoint
from campaign.pages.play.chart import chart
from campaign.services import history
from rules.campaign.events import Event, Happening
from rules.campaign.state import State

_MOVES = {*telling.MARCHES, Happening.RETREATED, Happening.AVOIDED, Happening.FLED}


@dataclass
class _Stage:
    turn: int
    label: str
    state: State
    events: list[Event] = field(default_factory=list)


def film(campaign: Campaign, viewpoint: Viewpoint) -> dict[str, Any]:
    """The first map whole, and for each frame only the places that differ from it."""
    stages = list(_stages(campaign))
    charts = [chart(campaign, viewpoint.view(stage.state)) for stage in stages]
    frames = [
        _frame(stage, viewpoint)
        | {
            "armies": drawn["armies"],
            "places": [
                place
                for place, first in zip(drawn["places"], charts[0]["places"], strict=True)
                if place != first
            ],
        }
        for stage, drawn in zip(stages, charts, strict=True)
    ]
    return {"chart": charts[0], "frames": frames}


def _stages(campaign: Campaign) -> Iterator[_Stage]:
    """A ruling gets no stage of its own, for that would tell a rival that one had been made."""
    stage, marched = _Stage(0, "The opening", store.opening(campaign)), []
    for record, state in history.replay(campaign):
        if record.step == Record.Step.RULING:
            stage.state = state
            stage.events += record.events
        elif record.step == Record.Step.ORDERS and not state.engagements:
            marched = list(record.events)
        else:
            yield stage
            moving = record.step == Record.Step.ORDERS
            label = (
                f"Turn {record.turn}: the armies meet" if moving else f"End of turn {record.turn}"
            )
            stage, marched = _Stage(record.turn, label, state, [*marched, *record.events]), []
    yield stage


def _frame(stage: _Stage, viewpoint: Viewpoint) -> dict[str, Any]:
    events = viewpoint.known(stage.events)
    return {
        "turn": stage.turn,
        "label": stage.label,
        "title": telling.title(stage.state, events) if stage.turn else "",
        "story": [
            " ".join(line.text for line in paragraph.lines)
            for paragraph in telling.paragraphs(stage.state, events)
        ],
        "paths": [
            {
                "places": [event.place, event.to],
                "side": event.side,
                "draft": event.kind not in telling.MARCHES,
            }
            for event in events
            if event.kind in _MOVES and event.place != event.to
        ],
    }
