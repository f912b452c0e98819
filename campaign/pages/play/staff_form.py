"""C21: who commands what on a side, who has ordered, and the leader's plan."""

from typing import Any

from django import forms

from campaign.models import Member
from campaign.pages.play.order_sheet import OrderSheet
from campaign.services.commands import LONGEST_PLAN, field_armies


class StaffForm(forms.Form):
    """Only what was changed on the page is saved, so two leaders undo nothing of each other's."""

    plan = forms.CharField(
        label="Your plan, which only your side can read",
        required=False,
        max_length=LONGEST_PLAN,
        widget=forms.Textarea({"rows": 3}),
        show_hidden_initial=True,
    )

    def __init__(self, order_sheet: OrderSheet, data: Any = None) -> None:
        side, self.staff, view = order_sheet.roles.side, order_sheet.staff, order_sheet.view
        assert side
        super().__init__(data, initial={"plan": side.plan})
        self.is_wanted = view.settings.commanders and len(self.staff.members) > 1
        self.names = {it.key: it.name for it in field_armies(view.armies.values(), side)}
        for member in self.staff.members:
            self.fields[f"army-{member.pk}"] = forms.ChoiceField(
                label=f"{member} commands",
                choices=[("", "The whole side"), *self.names.items()],
                initial=member.army,
                required=False,
                show_hidden_initial=True,
            )

    @property
    def rows(self) -> list[tuple[Member, str, str, forms.BoundField]]:
        return [
            (it, self.names.get(it.army, ""), self._standing(it), self[f"army-{it.pk}"])
            for it in self.staff.members
        ]

    def _standing(self, member: Member) -> str:
        if self.staff.is_away(member):
            return "Away"
        return (
            "Ready"
            if member.ready
            else "No orders yet"
            if member in self.staff.owing
            else "Has ordered"
        )

    @property
    def armies(self) -> dict[int, str]:
        named = {it.pk: f"army-{it.pk}" for it in self.staff.members}
        return {pk: self.cleaned_data[it] for pk, it in named.items() if it in self.changed_data}

    @property
    def new_plan(self) -> str | None:
        return self.cleaned_data["plan"] if "plan" in self.changed_data else None
