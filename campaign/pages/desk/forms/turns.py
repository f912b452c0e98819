"""Moving a campaign on ahead of the clock, and taking it back."""

from collections.abc import Iterator
from hashlib import sha256

from django import forms
from django.forms.boundfield import BoundWidget

from campaign.pages.desk.forms.ruling import RulingForm
from campaign.services.attendance import Attendance, roll_call
from campaign.services.engagements import open_engagements
from campaign.services.results import is_held
from campaign.services.umpire import resolving, rewinding
from campaign.services.umpire.undoing import Work, work_done
from games.models import Game
from rules.campaign.state import Phase
from rules.words import and_list, mid_sentence

_IF_CLOSED_NOW = {
    Game.Status.UNPLAYED: "The computer will play the {}.",
    Game.Status.IN_PLAY: "The computer will finish the {} from where it stands.",
    Game.Status.REPORTED: "The unconfirmed report of the {} will stand.",
    Game.Status.DISPUTED: "The {} is disputed, and the first account will stand.",
}


def _silent(attendance: Attendance) -> list[str]:
    if attendance.missing:
        return [mid_sentence(attendance.side.name)]
    return list(map(str, attendance.staff.owing)) if attendance.staff.has_commands else []


class ResolveForm(RulingForm):
    button = "Resolve it now"
    done = "It is resolved, and the players have been told."

    def lay_out(self) -> None:
        giving_orders = self.state.phase is Phase.ORDERS
        self.title = f"Close {rewinding.name_of(self.state.turn, self.state.phase)}"
        self.advice = self._about_orders() if giving_orders else self._about_games()
        self.links = [("Preview it first", self.campaign_url("preview"))]

    def _about_orders(self) -> str:
        roll = [each for each in roll_call(self.campaign, self.state).values() if each.awaited]
        silent = [name for each in roll for name in _silent(each)]
        if not silent:
            return "Every side has given orders, or has the computer to give them."
        self.fields["count_absences"] = forms.BooleanField(
            label="Count it as a missed turn",
            help_text="Tick this if they have had their time, so that in the end nobody waits.",
            required=False,
        )
        return (
            f"There are no orders from {and_list(silent)}, whose armies will carry on as they were."
        )

    def _about_games(self) -> str:
        due = (each.table for each in open_engagements(self.campaign) if not is_held(each))
        unsettled = (table for table in due if table.status != Game.Status.SETTLED)
        fates = (_IF_CLOSED_NOW[Game.Status(table.status)].format(table) for table in unsettled)
        return " ".join(fates) or "Every result is in."

    @property
    def obstacle(self) -> str:
        return super().obstacle if self.campaign.started else "The campaign has not started yet."

    def rule(self) -> None:
        counts = self.cleaned_data.get("count_absences", False)
        resolving.resolve_now(
            self.campaign, self.roles.account, count_absences=counts, **self.grounds
        )


class ResumeForm(RulingForm):
    title = button = "Start the clock"
    advice = "The campaign goes on by its schedule."

    @property
    def obstacle(self) -> str:
        return "" if resolving.may_go_on(self.campaign) else "The clock is already running."

    def rule(self) -> None:
        resolving.let_go_on(self.campaign, self.roles.account, **self.grounds)


class RewindForm(RulingForm):
    page = "campaign/pages/desk/rewind.html"
    title, button = "Rewind the campaign", "Rewind"
    done = "The campaign is rewound, and the players have been told."
    advice = (
        "That turn keeps its orders and its dice. Later orders are offered back to their players, "
        "and a game counts again if it starts from the same position. Players cannot unlearn what "
        "they have seen."
    )

    def lay_out(self) -> None:
        points = rewinding.points(self.campaign)
        self.points = {f"{turn}-{phase}": (turn, phase) for turn, phase in points}
        self.work = work_done(self.campaign)
        self.listing = sha256(repr([each.name for each in self.work]).encode()).hexdigest()
        self.fields["point"] = forms.ChoiceField(
            label="Open again",
            choices=[(key, rewinding.name_of(*at).capitalize()) for key, at in self.points.items()],
            widget=forms.RadioSelect,
        )

    def steps(self) -> Iterator[tuple[BoundWidget, list[Work]]]:
        """Each choice, with what it undoes that the one before it does not."""
        left = self.work
        for choice, point in zip(self["point"].subwidgets, self.points.values(), strict=True):
            yield choice, [each for each in left if each.is_undone_by(point)]
            left = [each for each in left if not each.is_undone_by(point)]

    def clean(self) -> None:
        if self.data.get("listing", self.listing) != self.listing:
            raise forms.ValidationError(
                "The players have done more since this page was opened. Read the list again."
            )

    @property
    def obstacle(self) -> str:
        return "" if self.points else "No turn has been resolved yet."

    def rule(self) -> None:
        turn, phase = self.points[self.cleaned_data["point"]]
        rewinding.rewind(self.campaign, self.roles.account, turn, phase=phase, **self.grounds)
