"""C3: events of the umpire's own making."""

import secrets
from collections.abc import Iterator

from django import forms

from campaign.maps.entries import MAX_AMOUNT
from campaign.pages.desk.forms.ruling import CorrectionForm
from rules.campaign.conditions import LONGEST_NAME
from rules.campaign.corrections import AddEvent, CancelEvent, Correction
from rules.campaign.state import ScheduledEvent

LONGEST_TEXT = 400
MOST_MARCH_POINTS = 20


class EventForm(CorrectionForm):
    title, button = "Add an event", "Add the event"
    advice = "It may bring news, money, march points or troops. Nobody is told until it happens."
    readers = "Those who hear of the event can read it, once it has happened."

    def lay_out(self) -> None:
        now, last = self.state.turn, self.state.settings.last_turn
        self.fields |= {
            "text": forms.CharField(label="What the players are told", max_length=LONGEST_TEXT),
            "turn": forms.IntegerField(
                label="At the end of turn", initial=now, min_value=now, max_value=last
            ),
            "side": self.side_field("Nobody: it is news for all", label="Side that it is for"),
            "public": forms.BooleanField(label="The other sides hear of it too", required=False),
            "money": forms.DecimalField(
                label="AP for its treasury",
                required=False,
                min_value=0,
                max_value=MAX_AMOUNT,
                decimal_places=2,
            ),
            "march_points": forms.IntegerField(
                label="Extra march points, the turn after",
                required=False,
                min_value=0,
                max_value=MOST_MARCH_POINTS,
            ),
            "units": self.troops_field(label="Troops that arrive", required=False),
            "place": self.place_field(label="Where they arrive", required=False),
            "army_name": forms.CharField(
                label="Name of their army", required=False, max_length=LONGEST_NAME
            ),
        }

    def corrections(self) -> Iterator[Correction]:
        names = ("text", "turn", "side", "public", "money", "march_points", "place", "army_name")
        given = {name: self.cleaned_data[name] for name in names if self.cleaned_data[name]}
        troops = self.cleaned_data["units"]
        # A numbered key would tell a side how many rulings had been kept from it.
        key = f"ruling-{secrets.token_hex(4)}"
        yield AddEvent(event=ScheduledEvent(key=key, units=troops.units if troops else (), **given))


class CancelEventForm(CorrectionForm):
    title, button = "Cancel an event", "Cancel the event"
    readers = "No side can read it until the campaign is over."

    def lay_out(self) -> None:
        events = sorted(self.state.scheduled.values(), key=lambda each: each.turn)
        self.fields["event"] = forms.ChoiceField(
            label="Which one?",
            choices=[(each.key, self._label(each)) for each in events],
            widget=forms.RadioSelect,
        )

    def _label(self, event: ScheduledEvent) -> str:
        whose = f", {self.state.sides[event.side].name}" if event.side else ""
        return f"{f'Turn {event.turn}' if event.turn else 'By chance'}{whose}: {event.text}"

    @property
    def obstacle(self) -> str:
        return super().obstacle or ("" if self.state.scheduled else "No event is to come.")

    def corrections(self) -> Iterator[Correction]:
        yield CancelEvent(event=self.cleaned_data["event"])
