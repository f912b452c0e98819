"""C7: settling a dispute, entering a result, and calling a game off."""

from collections.abc import Iterator

from django import forms

from campaign.models import Engagement
from campaign.pages.desk.forms.ruling import CorrectionForm, RulingForm
from campaign.services.umpire import proxies
from games import services as games
from games.history.positions import logged_so_far
from games.models import Game, Source
from games.services.settling import standing_reports
from rules.campaign.corrections import CallOff, Correction
from rules.campaign.scaling import FULL_SIZE


class _GameForm(RulingForm):
    row: Engagement
    readers = "The sides that fought can read it, and every member once the campaign is over."

    @property
    def obstacle(self) -> str:
        if self.row.stage == Engagement.Stage.OPEN:
            return ""
        return f"This result is on the map. To change it, rewind to turn {self.row.fought_on}."


class UpholdForm(_GameForm):
    page, button = "campaign/pages/desk/result.html", "Settle it"
    done = "The result is settled, and both sides have been told."

    def lay_out(self) -> None:
        table = self.row.table
        self.title, self.result = table.title, getattr(table, "result", None)
        self.accounts = [each for each in standing_reports(table) if each.source != Source.RULED]
        self.is_wanted = table.status in (Game.Status.REPORTED, Game.Status.DISPUTED)
        choices = [(each.number, each.in_brief) for each in self.accounts]
        self.fields["report"] = forms.TypedChoiceField(
            label="Which account stands?", choices=choices, coerce=int, widget=forms.RadioSelect
        )
        self.links = [("Open the game", table.get_absolute_url())]
        if self.obstacle:
            self.links.append(("Rewind", self.campaign_url("rewind")))
        else:
            own = "Give other figures" if self.accounts or self.result else "Enter a result"
            self.links[:0] = [(own, self.row_url("figures"))]
            self.links.append(("Call it off", self.row_url("call-off")))

    def rule(self) -> None:
        number = self.cleaned_data["report"]
        proxies.uphold(self.campaign, self.roles.account, self.row.key, number, **self.grounds)


class FiguresForm(_GameForm):
    """The game's own result form sits inside this one."""

    page, button = "campaign/pages/desk/figures.html", "Set the result"
    done = UpholdForm.done

    def lay_out(self) -> None:
        table = self.row.table
        reports = standing_reports(table)
        earlier = games.result_of(table) or (reports[0].outcome if reports else None)
        sent = self.request.POST if self.is_bound else None
        self.title = f"The result of the {table}"
        self.figures = table.game_kind.result_form(sent, table, earlier, logged_so_far(table))
        if earlier and reports and reports[0].shared_out and reports[0].outcome == earlier:
            self.figures.start_from_totals(earlier)
        del self.figures.fields["reason"]
        if self.row.scale != FULL_SIZE:
            self.advice = (
                f"Count bases on the table: it is played at {self.row.scale}% of full size."
            )

    def clean(self) -> None:
        if not self.figures.is_valid():
            raise forms.ValidationError("Nothing was changed. Check the figures below.")

    def rule(self) -> None:
        proxies.enter_result(
            self.campaign,
            self.roles.account,
            self.row.key,
            self.figures.outcome(),
            dice=self.figures.typed_dice(),
            basis=self.figures.cleaned_data["basis"],
            **self.grounds,
        )


class CallOffForm(_GameForm, CorrectionForm):
    button, readers = "Call it off", RulingForm.readers
    advice = "It is not fought. The armies stay where they are, and may meet again next turn."

    def lay_out(self) -> None:
        self.title = f"Call off the {self.row}"

    def corrections(self) -> Iterator[Correction]:
        yield CallOff(engagement=self.row.key)
