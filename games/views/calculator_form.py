"""A calculator's form, made from its question. Fields are named by path: `troops.0.count`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django import forms
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from games import codec

MOST_ROWS = 40


@dataclass
class Group:
    """Fields that are shown together: the question's own, a nested model's, or one row."""

    legend: str
    fields: list[forms.BoundField] = field(default_factory=list)
    is_row: bool = False


class QuestionForm(forms.Form):
    def __init__(self, model: type[BaseModel], data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.model = model
        self.groups: list[Group] = []
        self._add(model, "", Group(""))

    @property
    def one_more_row(self) -> int | None:
        """How many rows there would be with another, if the question has rows and room for it."""
        rows = sum(group.is_row for group in self.groups)
        return rows + 1 if 0 < rows < MOST_ROWS else None

    def question(self) -> Any:
        return codec.parse(self.model, self._read(self.model, ""), strict=False)

    def problems(self) -> Iterator[str]:
        for group in self.groups:
            for each in group.fields:
                where = ", ".join(filter(None, (group.legend, str(each.label))))
                yield from (f"{where}: {error}" for error in each.errors)

    def _add(self, model: type[BaseModel], prefix: str, group: Group) -> None:
        spare = group.is_row and not self._is_filled(prefix)
        for name, info in model.model_fields.items():
            path, shape = prefix + name, _plain(info.annotation)
            label = info.title or name.replace("_", " ").capitalize()
            if _is_model(shape):
                self._add(shape, f"{path}.", Group(label))
            elif row_model := _row_model(shape):
                for row in range(self._rows(path)):
                    self._add(row_model, f"{path}.{row}.", Group(f"{label} {row + 1}", is_row=True))
            else:
                self.fields[path] = _field(shape, info, label, in_row=group.is_row, spare=spare)
                if not group.fields:
                    self.groups.append(group)
                group.fields.append(self[path])

    def _read(self, model: type[BaseModel], prefix: str) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for name, info in model.model_fields.items():
            path, shape = prefix + name, _plain(info.annotation)
            if _is_model(shape):
                data[name] = self._read(shape, f"{path}.")
            elif row_model := _row_model(shape):
                rows = (f"{path}.{row}." for row in range(self._rows(path)))
                data[name] = [self._read(row_model, row) for row in rows if self._is_filled(row)]
            elif self.cleaned_data[path] not in (None, ""):
                data[name] = self.cleaned_data[path]
        return data

    def _is_filled(self, prefix: str) -> bool:
        return any(name.startswith(prefix) and value != "" for name, value in self.data.items())

    def _rows(self, path: str) -> int:
        """Those in use and one to spare, or as many as "Another row" has asked for."""
        used = [row for row in range(MOST_ROWS) if self._is_filled(f"{path}.{row}.")]
        asked = [rows for rows in range(MOST_ROWS + 1) if self.data.get("rows") == str(rows)]
        return min(max([max(used, default=-1) + 2, *asked]), MOST_ROWS)


def as_form_data(value: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A question as its form would send it."""
    plain = to_jsonable_python(value)
    if isinstance(plain, dict | list):
        for name, each in plain.items() if isinstance(plain, dict) else enumerate(plain):
            yield from as_form_data(each, f"{prefix}{name}.")
    elif plain is not None and plain is not False:
        yield prefix.removesuffix("."), plain


def _plain(shape: Any) -> Any:
    """Without `| None`, or any constraints."""
    if get_origin(shape) in (Union, UnionType, Annotated):
        return _plain(next(each for each in get_args(shape) if each is not NoneType))
    return shape


def _is_model(shape: Any) -> bool:
    return isinstance(shape, type) and issubclass(shape, BaseModel)


def _row_model(shape: Any) -> Any:
    return get_args(shape)[0] if get_origin(shape) in (list, tuple) else None


def _field(shape: Any, info: FieldInfo, label: str, *, in_row: bool, spare: bool) -> forms.Field:
    required = info.is_required() and not spare
    common: dict[str, Any] = {"label": label, "help_text": info.description or ""}
    if shape is bool:
        return forms.BooleanField(required=False, **common)
    if shape in (int, float, Decimal):
        limits = {
            limit: getattr(each, bound)
            for each in info.metadata
            for bound, limit in (("ge", "min_value"), ("le", "max_value"))
            if hasattr(each, bound)
        }
        number = forms.IntegerField if shape is int else forms.FloatField
        return number(required=required, **limits, **common)
    options = get_args(shape) if get_origin(shape) is Literal else list(shape)
    blank = [("", "—")] if in_row or info.default is None else []
    choices = [(to_jsonable_python(each), _words(each)) for each in options]
    return forms.ChoiceField(choices=blank + choices, required=required, **common)


def _words(option: Any) -> str:
    name = option.name if isinstance(option, Enum) else str(option)
    return str(getattr(option, "label", name)).replace("_", " ").replace("-", " ").capitalize()
