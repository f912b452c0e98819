"""Forms that know what they were drawn from, so that Back or a second tab replaces nothing."""

import hashlib
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.html import format_html

from games.files.numbers import plain
from games.files.text import quoted
from games.lists.fields import ChosenArmy


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _text(value: Any) -> str:
    if isinstance(value, ChosenArmy):
        return str([replace(unit, key="") for unit in value.units])
    if value is None or value is False:
        return ""
    return plain(value) if isinstance(value, Decimal) else str(value)


class DrawnForm(forms.Form):
    """Carries a digest of each value that it showed.

    A field that another page has changed since takes that change, if it was not touched here. If
    it was, the form comes back once to say so.
    """

    shows_stored_values = True

    def _stored(self) -> dict[str, Any]:
        names = self.fields if self.shows_stored_values else ()
        return {name: self[name].initial for name in names}

    def _shown(self) -> dict[str, str]:
        pairs = (each.rpartition("=") for each in self.data.get("drawn_from", "").split(","))
        return {name: mark for name, _, mark in pairs}

    def drawn_from(self) -> str:
        """The hidden field. A value that has been warned of counts as shown."""
        marks = {name: digest(_text(value)) for name, value in self._stored().items()}
        marks |= {it: mark for it, mark in self._shown().items() if not self.has_error(it, "stale")}
        value = ",".join(f"{name}={mark}" for name, mark in marks.items() if name)
        return format_html('<input type="hidden" name="drawn_from" value="{}">', value)

    def changed_elsewhere(self) -> dict[str, Any]:
        shown, stored = self._shown(), self._stored().items()
        return {it: now for it, now in stored if it in shown and shown[it] != digest(_text(now))}

    def clean(self) -> dict[str, Any]:
        for name, now in self.changed_elsewhere().items():
            if name not in self.cleaned_data:
                continue
            typed = _text(self.cleaned_data[name])
            if digest(typed) == self._shown()[name]:
                self.cleaned_data[name] = now
            elif typed != _text(now):
                self.warn_of(name, now)
        return self.cleaned_data

    def warn_of(self, name: str, now: Any) -> None:
        to = "" if isinstance(now, ChosenArmy) or not _text(now) else f" to {quoted(_text(now))}"
        warning = f"This was changed{to} after this page was opened. Send it again to replace that."
        self.add_error(name, forms.ValidationError(warning, "stale"))
