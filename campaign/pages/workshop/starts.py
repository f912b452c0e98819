"""The forms that begin a scenario, or bring a map or a picture into one."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.maps.entries import LONGEST_NAME
from campaign.maps.readers.assembly import Region, assemble, layers_of
from campaign.pages.workshop.map_files import ColumnsForm, packed, unpacked
from campaign.scenarios import map_edits
from campaign.scenarios.edits import blank
from campaign.scenarios.files import picture_from, read_scenario
from campaign.scenarios.format import Scenario
from games.files.pictures import ACCEPTED
from games.files.text import read_upload
from rules.campaign.settings import CampaignSettings
from rules.reasons import Refusal
from rules.words import so_many


class Upload(forms.FileField):
    """Cleans to the file's bytes."""

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        file = super().clean(data, initial)
        try:
            return read_upload(file) if file else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.reason) from refusal


class Start(forms.Form):
    """Gives a new scenario. A form that also suits an existing one is a `Groundwork`."""

    notes: tuple[str, ...] = ()
    lands_on = "map"

    def __init__(self, *args: Any, user: Any = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.user = user

    def made(self) -> Scenario:
        raise NotImplementedError


class ScenarioFileStart(Start):
    lands_on = "overview"

    file = Upload(label="Scenario file", widget=forms.FileInput({"accept": ".json"}))

    def made(self) -> Scenario:
        return read_scenario(self.cleaned_data["file"], uploaded=True)


class Groundwork(Start):
    """With a `scenario`, it changes that one's map, and so asks for no title."""

    title = forms.CharField(max_length=LONGEST_NAME)

    def __init__(self, *args: Any, scenario: Scenario | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.settings = scenario.rules() if scenario else CampaignSettings()
        if scenario:
            del self.fields["title"]

    def made(self) -> Scenario:
        self.read()
        return self.applied(blank(self.cleaned_data["title"]))

    def read(self) -> None:
        """The slow part, which is done before the scenario is locked."""

    def applied(self, scenario: Scenario) -> Scenario:
        return scenario


class PictureForm(Groundwork):
    picture = Upload(
        label="Picture of your map",
        help_text="JPEG, HEIC, PNG, WebP or GIF, up to 10 MB. A photograph of a drawing will do.",
        widget=forms.FileInput({"accept": ACCEPTED}),
    )

    def read(self) -> None:
        self.cleaned_picture = picture_from(self.cleaned_data["picture"])

    def applied(self, scenario: Scenario) -> Scenario:
        return map_edits.put_picture(scenario, self.cleaned_picture)


def _edge(limit: int) -> forms.FloatField:
    return forms.FloatField(required=False, min_value=-limit, max_value=limit)


class MapFilesForm(Groundwork):
    use_required_attribute = False  # A file that has been kept need not be chosen again.

    places = Upload(
        label="Places",
        help_text="CSV or XLSX with name, lon and lat columns; or GeoJSON, KML or KMZ.",
    )
    routes = Upload(
        label="Routes, if they are in a file of their own",
        help_text="With from and to columns. If you have none, routes are proposed for you.",
        required=False,
    )
    west, south, east, north = _edge(180), _edge(90), _edge(180), _edge(90)
    choose = forms.BooleanField(label="Let me say which column is which", required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.columns: list[ColumnsForm] = []
        self.sent: dict[str, bytes | None] = {}
        self.files = self.files.copy()
        for name in ("places", "routes"):
            if name not in self.files and (kept := self.data.get(f"{name}_kept")):
                self.files[name] = SimpleUploadedFile(name, unpacked(kept))

    def clean(self) -> None:
        self.sent = {it: self.cleaned_data.get(it) for it in ("places", "routes")}

    def kept(self) -> dict[str, str]:
        """The files that were sent, for the page to send again."""
        return {name: packed(data) for name, data in self.sent.items() if data}

    def edges(self) -> list[forms.BoundField]:
        return [self[edge] for edge in Region._fields]

    def _region(self) -> Region | None:
        edges = [self.cleaned_data[edge] for edge in Region._fields]
        if all(edge is None for edge in edges):
            return None
        if None in edges or edges[0] >= edges[2] or edges[1] >= edges[3]:
            raise Refusal(
                "To crop, give all four edges, with west below east and south below north."
            )
        return Region(*edges)

    def read(self) -> None:
        files = self.cleaned_data["places"], self.cleaned_data["routes"]
        self.columns = [ColumnsForm(layer, self.data) for layer in layers_of(*files)]
        if self.cleaned_data["choose"] and not self.columns[0].was_answered:
            raise Refusal("Say below which column is which, and send the form again.")
        self.map = assemble([it.chosen() for it in self.columns], self._region(), self.settings)
        places, routes = (
            so_many(len(self.map.places), "place"),
            so_many(len(self.map.routes), "route"),
        )
        self.notes = (f"The map has {places} and {routes}.", *self.map.notes)

    def applied(self, scenario: Scenario) -> Scenario:
        return map_edits.replace_map(scenario, self.map)
