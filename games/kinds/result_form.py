"""The form on which a side reports how a game ended, and the losses: in all, or by unit."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Protocol

from django import forms
from django.http import QueryDict

from games import codec
from games.errors import refusals_on
from games.verdicts import FATES, headline
from rules.results import Ending, Party, Result
from rules.sharing import share_out
from rules.troops import Unit
from rules.words import mid_sentence

_OWN_FIELDS = ("ending", "dice", "reason", "basis", "is_meant")


class Played(Protocol):
    """What the form needs to know of a game."""

    @property
    def setup(self) -> Any: ...

    @property
    def names(self) -> Mapping[Party, str]: ...

    @property
    def rosters(self) -> Mapping[Party, Sequence[Unit]]: ...

    @property
    def on_the_table(self) -> Mapping[Party, Sequence[Unit]]: ...

    @property
    def basis(self) -> str: ...

    def check_basis(self, basis: str) -> None: ...


class ResultForm(forms.Form):
    """Each kind of game subclasses this. Fields that it adds go into its result by name."""

    result_type: ClassVar[type[Result]] = Result
    endings: ClassVar[Sequence[tuple[Party | None, Ending]]]
    """Each possible winner and ending."""
    columns: Mapping[Party, Sequence[str]]
    """The fields of `Fate` that are typed for each party's units."""
    asked_for: Mapping[str, Sequence[Ending]] = {"dice": ()}
    """Columns and fields, `dice` among them, that belong only to certain endings."""
    headings: ClassVar[Mapping[str, str]] = FATES
    advice: Mapping[Ending, str] = {}
    """A sentence shown once that ending is chosen."""
    rules_take_prisoners: ClassVar[bool] = False
    """Whether the rules work out who is captured, so that it need not be typed as a loss."""

    piece = "element"

    ending = forms.ChoiceField(label="How did it end?", widget=forms.RadioSelect)
    dice = forms.CharField(
        label="Your own dice",
        required=False,
        max_length=300,
        help_text="As they fell, such as 4 6. Leave this empty to have them thrown for you.",
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    reason = forms.CharField(
        label="Anything to add?",
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 2}),
    )
    basis = forms.CharField(required=False, widget=forms.HiddenInput)
    is_meant = forms.BooleanField(label="Yes, the winner lost more", required=False)

    def __init__(
        self,
        data: QueryDict | None,
        game: Played,
        earlier: Result | None = None,
        logged: Result | None = None,
    ) -> None:
        """It starts from an `earlier` account, or else from the losses `logged` so far."""
        super().__init__(data)
        self.game, self.rosters = game, game.rosters
        self.generals_apart = self.has_generals_apart(game.setup)
        self.extras = [name for name in self.fields if name not in _OWN_FIELDS]
        self.choices = {_choice(*each): each for each in self.endings}
        self.fields["ending"].choices = [  # type: ignore[attr-defined]
            (value, headline(game.names, *each)) for value, each in self.choices.items()
        ]
        for party, name in game.names.items():
            self.fields[f"{party}_lost"] = forms.IntegerField(
                label=f"{self.piece.capitalize()}s lost by {mid_sentence(name)}",
                required=False,
                min_value=0,
                widget=forms.NumberInput({"inputmode": "numeric"}),
            )
            label = "Its general fell" if self.generals_apart else "Its general is one of them"
            self.fields[f"{party}_general"] = forms.BooleanField(label=label, required=False)
        for name, unit, column in self._cells():
            label = f"{unit.name}: {self.headings[column].lower()}"
            self.fields[name] = forms.IntegerField(
                label=label,
                required=False,
                min_value=0,
                max_value=unit.count,
                widget=forms.NumberInput({"aria-label": label, "placeholder": "0"}),
            )
        if start := earlier or logged:
            self._start_from(start)
        if earlier:
            self.initial["ending"] = _choice(earlier.winner, earlier.ending)

    @staticmethod
    def has_generals_apart(setup: Any) -> bool:
        """Whether a general is a figure by himself, and no part of the number lost."""
        return False

    def clean(self) -> None:
        """It comes back drawn from the game as it is now, so say if that has changed."""
        with refusals_on(self):
            self.game.check_basis(self.cleaned_data.get("basis", ""))
        if self.seems_backwards and not self.cleaned_data["is_meant"]:
            self.add_error(
                None,
                "These numbers are losses, and the winner’s is the greater. "
                "Swap them, or tick the box below them.",
            )

    @property
    def seems_backwards(self) -> bool:
        """“We won 4 to 1” is easily typed in that order."""
        typed = self.cleaned_data if self.is_bound else {}
        winner, ending = self.choices.get(typed.get("ending", ""), (None, None))
        if winner is None or ending is not Ending.BEATEN:
            return False
        ours, theirs = (typed.get(f"{party}_lost") for party in (winner, winner.enemy))
        return ours is not None and theirs is not None and ours > theirs

    def start_from_totals(self, earlier: Result) -> None:
        """For an account that named no unit, so that changing a total is enough to differ."""
        gone = {fate.unit: fate.destroyed + fate.routed for fate in earlier.fates}
        for name, *_ in self._cells():
            self.initial[name] = None
        for party, roster in self.rosters.items():
            counted = (unit for unit in roster if not (unit.role and self.generals_apart))
            self.initial[f"{party}_lost"] = sum(gone.get(unit.key, 0) for unit in counted)
            self.initial[f"{party}_general"] = any(it.role and gone.get(it.key) for it in roster)

    def clean_dice(self) -> list[int] | None:
        text = self.cleaned_data["dice"]
        if not re.fullmatch(r"[0-9\s,;]*", text):
            raise forms.ValidationError("Type only the numbers on the dice, such as 4 6.")
        return [int(die) for die in re.findall("[0-9]", text)] or None

    def outcome(self) -> Any:
        """The kind's own result, as typed. The rules check it and complete it."""
        winner, ending = self.choices[self.cleaned_data["ending"]]
        fates: dict[str, dict[str, Any]] = {}
        for name, unit, column in self._cells():
            if (count := self.cleaned_data[name]) and self._is_asked(column):
                fates.setdefault(unit.key, {"unit": unit.key})[column] = count
        extras = {
            name: self.cleaned_data[name]
            for name in self.extras
            if self._is_asked(name) and self.cleaned_data[name] is not None
        }
        data = {"winner": winner, "ending": ending, "fates": list(fates.values()), **extras}
        typed = codec.parse(self.result_type, data, strict=False)
        totals = {party: self.cleaned_data[f"{party}_lost"] for party in Party}
        return share_out(
            typed,
            self.game.on_the_table,
            {party: total for party, total in totals.items() if total is not None},
            [party for party in Party if self.cleaned_data[f"{party}_general"]],
            generals_apart=self.generals_apart,
        )

    @property
    def goes_by_unit(self) -> bool:
        return any(self[name].value() or self[name].errors for name, *_ in self._cells())

    def totals(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"{party}_lost"], self[f"{party}_general"]) for party in Party]

    def typed_dice(self) -> list[int] | None:
        return self.cleaned_data["dice"] if self._is_asked("dice") else None

    def tables(self) -> Iterator[dict[str, Any]]:
        for party, roster in self.rosters.items():
            columns = [(each, self._endings_of(each)) for each in self.columns[party]]
            yield {
                "party": party,
                "name": self.game.names[party],
                "columns": [(self.headings[each], endings) for each, endings in columns],
                "rows": [
                    (unit, [(self[_cell(party, row, each)], endings) for each, endings in columns])
                    for row, unit in enumerate(roster)
                ],
            }

    def questions(self) -> list[tuple[forms.BoundField, str]]:
        """The fields that follow the ending, each with the endings to which it belongs."""
        named = [(self[name], self._endings_of(name)) for name in (*self.extras, "dice")]
        return [(field, endings) for field, endings in named if endings]

    def _endings_of(self, name: str) -> str:
        return " ".join(self.asked_for.get(name, ("any",)))

    def _is_asked(self, name: str) -> bool:
        _, ending = self.choices[self.cleaned_data["ending"]]
        return ending in self.asked_for.get(name, (ending,))

    def _cells(self) -> Iterator[tuple[str, Unit, str]]:
        for party, roster in self.rosters.items():
            for row, unit in enumerate(roster):
                for column in self.columns[party]:
                    yield _cell(party, row, column), unit, column

    def _start_from(self, earlier: Result) -> None:
        fates = {fate.unit: dict(vars(fate)) for fate in earlier.fates}
        for party, roster in self.rosters.items():
            if self.rules_take_prisoners or "captured" in self.columns[party]:
                continue
            # A log may have a leader taken, who would otherwise come back to life here.
            for fate in (fates[unit.key] for unit in roster if unit.key in fates):
                fate["destroyed"] += fate["captured"]
        self.initial = {
            **{name: getattr(earlier, name) for name in self.extras},
            **{
                name: fates.get(unit.key, {}).get(column) or None
                for name, unit, column in self._cells()
            },
        }


def _choice(winner: Party | None, ending: Ending) -> str:
    return f"{ending}:{winner or 'nobody'}"


def _cell(party: Party, row: int, column: str) -> str:
    return f"{party}-{row}-{column}"
