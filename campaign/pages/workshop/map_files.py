"""What lets an organiser mend a map's reading on the page, without uploading its files again."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.maps.readers.columns import COLUMNS
from campaign.maps.readers.layers import Layer
from games.files.tables import MAX_COLUMNS
from games.files.text import MAX_BYTES, MEGABYTE

_MOST_KEPT = 5 * MEGABYTE  # so that two such files fit in one request
_LABELS = {"lon": "Longitude", "lat": "Latitude", "cost": "March points", "km": "Kilometres"}
_DRAWN = ("lon", "lat")


def packed(data: bytes) -> str:
    """A file as text that the page can send back, or nothing if it is too large for that."""
    text = base64.urlsafe_b64encode(zlib.compress(data, 3)).decode()
    return text if len(text) <= _MOST_KEPT else ""


def unpacked(text: str) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.urlsafe_b64decode(text), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        return b""


class ColumnsForm(forms.Form):
    """Which column is which, as guessed or as `sent`. A choice lasts while the headings do."""

    def __init__(self, layer: Layer, sent: Mapping[str, Any]) -> None:
        headings = layer.table.header.cells[:MAX_COLUMNS]
        prefix = f"{layer.holds}-{zlib.crc32(ascii(headings).encode())}"
        self.layer, self.was_answered = layer, any(key.startswith(prefix) for key in sent)
        guessed = {f"{prefix}-{column}": at for column, at in layer.table.positions.items()}
        super().__init__(sent if self.was_answered else guessed, prefix=prefix)
        choices = [("", "None"), *((at, it[:40]) for at, it in enumerate(headings) if it)]
        for column in COLUMNS[layer.holds]:
            if not (layer.shapes and column in _DRAWN):
                self.fields[column] = forms.TypedChoiceField(
                    label=_LABELS.get(column, column.capitalize()),
                    choices=choices,
                    coerce=int,
                    required=False,
                )

    def chosen(self) -> Layer:
        if not (self.was_answered and self.is_valid()):
            return self.layer
        kept = {it: at for it, at in self.layer.table.positions.items() if it not in self.fields}
        said = {column: at for column, at in self.cleaned_data.items() if at != ""}
        return self.layer.with_columns(kept | said)
