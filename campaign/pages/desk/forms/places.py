"""Correcting a place: its owner, its stores, its fortress and any siege of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms

from campaign.pages.desk.forms.ruling import CorrectionForm
from campaign.pages.play.intelligence import defences
from rules.campaign.corrections import (
    ChangeFortress,
    ChangeOwner,
    ChangeSiege,
    ChangeStores,
    Correction,
)
from rules.campaign.position import engaged_places
from rules.siege.abandonment import Tally
from rules.siege.fortress import KEEP, PRESETS, Ditch, Section, SectionKind
from rules.siege.setup import MOST_ELEMENTS_A_SIDE
from rules.siege.works import UNTOUCHED, Frontage, Works

MOST_STORES = 99
MOST_DAMAGE = 30
_NONE = "none"
_STATES = {
    "standing": {"collapsed": False, "temporary_wall": False},
    "breached": {"collapsed": True, "temporary_wall": False},
    "walled off": {"collapsed": True, "temporary_wall": True},
}


class _QuietPlaceForm(CorrectionForm):
    """The rules change nothing at a place where a game is to be played."""

    @property
    def place(self) -> str:
        return self.state.map.name(self.row.place)

    @property
    def obstacle(self) -> str:
        if self.row.place in engaged_places(self.roles.view()):
            return "There is a game to play here. Settle it, or call it off, under Results."
        return super().obstacle


class PlaceForm(_QuietPlaceForm):
    advice = "If the owner changes, the old owner’s garrison becomes an army in the field."
    readers = "If you change the stores, only the owner can read it. Otherwise everybody can."

    def lay_out(self) -> None:
        holding, self.title = self.state.holdings[self.row.place], self.place
        designs = [(key, f"A new {key.replace('-', ' ')}") for key in PRESETS]
        choices = [("", "None"), *designs]
        if holding.fortress:
            choices = [("", f"As now: {defences(holding.fortress)}"), (_NONE, "None"), *designs]
            self.links = [("Walls and damage, section by section", self.row_url("walls"))]
        self.fields["owner"] = self.side_field("Neutral", initial=holding.owner)
        self.fields["fortress"] = forms.ChoiceField(choices=choices, required=False)
        self.fields["stores"] = forms.IntegerField(
            label="Turns of stores",
            initial=holding.stores,
            min_value=0,
            max_value=max(MOST_STORES, holding.stores),
        )

    def corrections(self) -> Iterator[Correction]:
        place, typed = self.row.place, self.cleaned_data
        if self.differs("owner"):
            yield ChangeOwner(place=place, owner=typed["owner"])
        if typed["fortress"]:
            yield ChangeFortress(
                place=place, fortress=PRESETS.get(typed["fortress"]), works=Works()
            )
        if self.differs("stores"):
            yield ChangeStores(place=place, stores=typed["stores"])


class WallsForm(_QuietPlaceForm):
    page = "campaign/pages/desk/walls.html"
    advice = "Sections are numbered clockwise. A ruin that is walled off has a temporary wall."

    def lay_out(self) -> None:
        self.holding, self.title = self.state.holdings[self.row.place], f"The walls of {self.place}"
        self.sites: list[tuple[str, str, list[forms.BoundField]]] = []
        if fortress := self.holding.fortress:
            self.fields["keep"] = forms.BooleanField(
                label="It has a keep", required=False, initial=fortress.keep
            )
            for site in fortress.sites:
                frontage = self.holding.works.at(site)
                asked = {} if site == KEEP else self._section_fields(fortress.section(site))
                asked |= self._harm_fields(frontage)
                if self.row.place in self.state.sieges:
                    asked |= self._siege_fields(frontage, site, fortress.ramp_length)
                self.fields |= {f"{site}-{name}": field for name, field in asked.items()}
                bound = [self[f"{site}-{name}"] for name in asked]
                self.sites.append((fortress.name(site).capitalize(), _summary(frontage), bound))

    @property
    def obstacle(self) -> str:
        return super().obstacle or ("" if self.sites else "This place has no fortress.")

    def _section_fields(self, section: Section) -> dict[str, forms.Field]:
        return {
            "kind": forms.TypedChoiceField(
                label="Built as",
                choices=[(kind, kind.capitalize()) for kind in SectionKind],
                coerce=SectionKind,
                initial=section.kind,
            ),
            "ditch": forms.TypedChoiceField(
                label="Before it",
                choices=[("", "Open ground"), *((each, f"A {each.label}") for each in Ditch)],
                coerce=Ditch,
                empty_value=None,
                required=False,
                initial=section.ditch,
            ),
            "upslope": _flag("On a height", section.upslope),
        }

    def _harm_fields(self, frontage: Frontage) -> dict[str, forms.Field]:
        return {
            "state": forms.ChoiceField(
                label="It is",
                choices=[(name, name.capitalize()) for name in _STATES],
                initial=_state_of(frontage),
            ),
            "damage": _count("Hits taken", frontage.damage, MOST_DAMAGE),
        }

    def _siege_fields(self, frontage: Frontage, site: int, length: int) -> dict[str, forms.Field]:
        ramp: dict[str, forms.Field] = {"ramp": _count("Sections of ramp", frontage.ramp, length)}
        if site == KEEP:
            return ramp
        line, filled = _flag("Siege line", frontage.line), _flag("Ditch filled", frontage.filled)
        return {**ramp, "line": line, "filled": filled}

    def _typed(self, site: int, *names: str) -> dict[str, Any]:
        asked = (name for name in names if f"{site}-{name}" in self.cleaned_data)
        return {name: self.cleaned_data[f"{site}-{name}"] for name in asked}

    def corrections(self) -> Iterator[Correction]:
        old = self.holding.fortress
        if old is None or not set(self.changed_data) - {"reason", "position"}:
            return
        sections = (Section(**self._typed(site, "kind", "ditch", "upslope")) for site in old.ring)
        fortress = replace(old, sections=tuple(sections), keep=self.cleaned_data["keep"])
        frontages = {site: self._frontage(site) for site in old.sites if site in fortress.sites}
        works = Works(frontages={at: each for at, each in frontages.items() if each != UNTOUCHED})
        yield ChangeFortress(place=self.row.place, fortress=fortress, works=works)

    def _frontage(self, site: int) -> Frontage:
        typed = self._typed(site, "damage", "ramp", "line", "filled")
        typed |= _STATES[self.cleaned_data[f"{site}-state"]]
        now = replace(self.holding.works.at(site), **typed)
        return replace(
            now,
            damage=0 if now.is_breach else now.damage,
            assaulted=now.assaulted and now.collapsed,
            line_damage=now.line_damage if now.line else 0,
        )


def _flag(label: str, now: bool) -> forms.Field:
    return forms.BooleanField(label=label, required=False, initial=now)


def _count(label: str, now: int, most: int) -> forms.Field:
    return forms.IntegerField(label=label, initial=now, min_value=0, max_value=max(most, now))


def _state_of(frontage: Frontage) -> str:
    if not frontage.collapsed:
        return "standing"
    return "walled off" if frontage.temporary_wall else "breached"


def _summary(frontage: Frontage) -> str:
    marks = {
        _state_of(frontage): frontage.collapsed,
        f"hits {frontage.damage}": frontage.damage,
        f"ramp {frontage.ramp}": frontage.ramp,
        "ditch filled": frontage.filled,
        "siege line": frontage.line,
    }
    return ", ".join(words for words, shown in marks.items() if shown)


class SiegeForm(_QuietPlaceForm):
    advice = "The besiegers must give up once they have lost more than a third (S20)."
    readers = "Only the besieger can read it."

    def lay_out(self) -> None:
        tally = self.state.sieges[self.row.place].tally
        self.title = f"The siege of {self.place}"
        holding = self.campaign.holdings.get(place=self.row.place)
        self.links = [
            ("Walls and siege works", self.row_url("walls", holding)),
            ("Stores", self.row_url("change", holding)),
            ("End the siege", self.row_url("end")),
        ]
        most = MOST_ELEMENTS_A_SIDE
        self.fields["strength"] = _count("Elements that have served", tally.strength, most)
        self.fields["lost"] = _count("Elements lost", tally.lost, most)

    def corrections(self) -> Iterator[Correction]:
        if self.differs("strength") or self.differs("lost"):
            tally = Tally(strength=self.cleaned_data["strength"], lost=self.cleaned_data["lost"])
            yield ChangeSiege(place=self.row.place, tally=tally)


class EndSiegeForm(_QuietPlaceForm):
    button = "End the siege"
    advice = "The works are lost and nobody gains prestige. An army left there may lay it afresh."

    def lay_out(self) -> None:
        self.title = f"End the siege of {self.place}"

    def corrections(self) -> Iterator[Correction]:
        yield ChangeSiege(place=self.row.place, tally=None)
