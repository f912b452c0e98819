import calendar
from typing import Any

from django import forms

from campaign.accounts.time_zones import zone_choices
from campaign.models import Campaign
from campaign.pages.organise.meeting_dates import DatesField
from campaign.schedule import Meetings, Schedule, Unscheduled, Weekly, WeeklyHour

_USUAL = Weekly()


def _weekday(label: str, initial: int) -> forms.Field:
    days = [(number, f"{name}s") for number, name in enumerate(calendar.day_name)]
    return forms.TypedChoiceField(label=label, choices=days, coerce=int, initial=initial)


def _hour(label: str, initial: WeeklyHour) -> forms.Field:
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    return forms.TimeField(label=label, initial=initial.hour, widget=widget)


class ScheduleForm(forms.Form):
    pattern = forms.ChoiceField(
        label="Deadlines",
        choices=[
            ("weekly", "Every week"),
            ("meetings", "Around our meeting dates"),
            ("none", "None: we play at one sitting"),
        ],
        initial="weekly",
        widget=forms.RadioSelect,
    )
    orders_day = _weekday("Orders close", _USUAL.orders.weekday)
    orders_hour = _hour("Orders close at", _USUAL.orders)
    results_day = _weekday("Results close", _USUAL.results.weekday)
    results_hour = _hour("Results close at", _USUAL.results)
    dates = DatesField(
        label="Meeting dates",
        help_text="One a line, such as 13 January. Results close the day after each.",
        required=False,
    )
    days_before = forms.IntegerField(
        label="Days before a meeting that orders close", min_value=0, max_value=27, initial=3
    )
    time_zone = forms.ChoiceField(choices=zone_choices)
    ends_early = forms.BooleanField(
        label="Move on as soon as everybody is ready", required=False, initial=True
    )

    @staticmethod
    def initial_for(campaign: Campaign) -> dict[str, Any]:
        schedule = campaign.schedule
        initial = {
            "pattern": schedule.kind,
            "time_zone": campaign.time_zone,
            "ends_early": campaign.ends_early,
        }
        if isinstance(schedule, Weekly):
            initial |= {
                "orders_day": schedule.orders.weekday,
                "orders_hour": schedule.orders.hour,
                "results_day": schedule.results.weekday,
                "results_hour": schedule.results.hour,
            }
        elif isinstance(schedule, Meetings):
            initial |= {
                "dates": "\n".join(f"{day.day} {day:%B %Y}" for day in schedule.dates),
                "days_before": schedule.days_before,
                "orders_hour": schedule.orders_hour,
                "results_hour": schedule.results_hour,
            }
        return initial

    def clean(self) -> None:
        if self.cleaned_data.get("pattern") != "meetings":
            self.errors.pop("dates", None)  # the box is hidden, so could not be mended
        elif self.cleaned_data.get("dates") == ():
            self.add_error("dates", "Give at least one meeting date.")

    @property
    def clock(self) -> dict[str, Any]:
        """The arguments that the services take."""
        chosen = {name: self.cleaned_data[name] for name in ("time_zone", "ends_early")}
        return {"schedule": self._schedule(), **chosen}

    def _schedule(self) -> Schedule:
        data = self.cleaned_data
        if data["pattern"] == "weekly":
            return Weekly(
                orders=WeeklyHour(data["orders_day"], data["orders_hour"]),
                results=WeeklyHour(data["results_day"], data["results_hour"]),
            )
        if data["pattern"] == "meetings":
            names = ("dates", "days_before", "orders_hour", "results_hour")
            return Meetings(**{name: data[name] for name in names})
        return Unscheduled()
