"""Building a list, and reading one in."""

from functools import cached_property
from pathlib import PurePath
from typing import Any

from django import forms

from games.errors import refusals_on
from games.files.text import read_upload
from games.lists.drafts import drafts_from_json, units_of
from games.lists.limits import MAX_CHARACTERS, MAX_NAME
from games.lists.reader import Line, Reading, file_as_text, read_list
from games.lists.wording import digest, example_for
from games.profiles import all_profiles, profile_choices
from rules.reasons import Refusal
from rules.troops import Unit


class BuilderForm(forms.Form):
    name = forms.CharField(label="Name of the list", max_length=MAX_NAME)
    units = forms.CharField(widget=forms.HiddenInput, required=False)
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def chosen_units(self) -> list[Unit]:
        return units_of(drafts_from_json(self.cleaned_data["units"]))


def _rules_choices() -> list[tuple[str, str]]:
    return [("", "Legio VI and the siege rules, in DBM’s classes"), *profile_choices()]


class SourceForm(forms.Form):
    """Cleans to a `reading` of the pasted text or the file."""

    rules = forms.ChoiceField(label="It is written for", choices=_rules_choices, required=False)
    text = forms.CharField(
        label="Paste a list",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 10,
                "spellcheck": "false",
                "autocapitalize": "off",
                "placeholder": example_for(None),
            }
        ),
    )
    file = forms.FileField(
        label="Or upload one",
        help_text="Text, CSV or XLSX, up to 10 MB and 2,000 lines.",
        required=False,
        widget=forms.FileInput({"accept": ".txt,.csv,.tsv,.xlsx,.md,text/*"}),
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            with refusals_on(self):
                self.cleaned_data["reading"] = self._reading()
        return self.cleaned_data

    @property
    def suggested_name(self) -> str:
        file = self.cleaned_data["file"]
        named_for_file = PurePath(file.name).stem[:MAX_NAME] if file else ""
        return str(self.cleaned_data["reading"].name or named_for_file)

    def _reading(self) -> Reading:
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if file and text.strip():
            raise Refusal("Paste a list or upload one, not both.")
        profile = all_profiles().get(self.cleaned_data["rules"])
        reading = read_list(file_as_text(read_upload(file)) if file else text, profile=profile)
        if not reading.lines:
            raise Refusal("There is nothing to read. Paste a list, or choose a file with one.")
        return reading


class PreviewForm(forms.Form):
    """The preview sent back, with each line in a box named "line-" and its number."""

    name = forms.CharField(label="Name of the list", max_length=MAX_NAME, required=False)
    rules = forms.CharField(widget=forms.HiddenInput, required=False)
    changing = forms.UUIDField(widget=forms.HiddenInput, required=False)
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    @cached_property
    def text(self) -> str:
        page: list[str] = []
        for key in self.data:
            number = key.removeprefix("line-")
            if number.isdecimal() and len(number) < 7 and int(number) <= MAX_CHARACTERS:
                page += [""] * (int(number) - 1 - len(page)) + str(self.data[key]).splitlines()
        return "\n".join([*page, self.data.get("more", "")])

    def assumes_more(self, reading: Reading) -> bool:
        """Whether a correction has brought an assumption that the player has not yet seen."""
        seen = set(self.data.get("seen", "").split())
        return any(_mark(line) not in seen for line in reading.assumed)


def marks_of(reading: Reading) -> str:
    """What the preview sends back to say which assumptions it showed."""
    return " ".join(map(_mark, reading.assumed))


def _mark(line: Line) -> str:
    return digest(" ".join((line.text, *line.assumptions)))
