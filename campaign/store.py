"""The one module that maps the rules' position to rows and back."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from campaign import models
from campaign.models import Campaign, Opening
from games import codec
from games.files.numbers import plain
from rules.campaign import state as rules
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import State

# The fields of a State that are columns of the campaign's own row.
_OWN_COLUMNS = {
    each.name: each.type
    for each in fields(State)
    if each.name in ("turn", "phase", "winner", "treaties", "offers", "scheduled", "next_settings")
}
_SIGHTINGS = tuple[rules.Sighting, ...]
_CAMPAIGNS_KEPT_IN_MEMORY = 32


@dataclass(frozen=True)
class _Table:
    """A mapping in the State, whose values have a column for each of their fields."""

    name: str
    model: Any
    shape: Any
    key: str
    side: str = ""  # the field that is a foreign key to a side

    def rows(self, campaign: Campaign) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.objects.filter(campaign=campaign)
        return rows

    def read(self, campaign: Campaign) -> dict[str, Any]:
        names = [each.name for each in fields(self.shape)]
        columns = [f"{name}__key" if name == self.side else name for name in names]
        rows = self.rows(campaign).values_list(*columns)
        plain_rows = [dict(zip(names, map(_trimmed, row), strict=True)) for row in rows]
        values = codec.load(tuple[self.shape, ...], plain_rows)  # type: ignore[name-defined]
        return {getattr(value, self.key): value for value in values}

    def row(self, campaign: Campaign, value: Any, sides: Mapping[str, int]) -> Any:
        columns = codec.dump(self.shape, value)
        if self.side:
            key = columns.pop(self.side)
            columns[f"{self.side}_id"] = key and sides[key]
        return self.model(campaign=campaign, **columns)

    def write(
        self, campaign: Campaign, before: Mapping[str, Any], after: Mapping[str, Any]
    ) -> None:
        if gone := before.keys() - after.keys():
            self.rows(campaign).filter(**{f"{self.key}__in": gone}).delete()
        if changed := _changed(before, after):
            sides = dict(campaign.sides.values_list("key", "pk")) if self.side else {}
            self.model.objects.bulk_create(
                [self.row(campaign, after[key], sides) for key in changed],
                update_conflicts=True,
                unique_fields=["campaign", self.key],
                update_fields=[each.name for each in fields(self.shape) if each.name != self.key],
            )


class _Engagements(_Table):
    """An engagement's row outlives it, since it is the way to the game that was played."""

    def rows(self, campaign: Campaign) -> QuerySet[Any]:
        return campaign.engagements.open()

    def write(
        self, campaign: Campaign, before: Mapping[str, Any], after: Mapping[str, Any]
    ) -> None:
        if replaced := _changed(after, before):
            self.rows(campaign).filter(key__in=replaced).update(stage=models.Engagement.Stage.VOID)
        new = [self.row(campaign, after[key], {}) for key in _changed(before, after)]
        self.model.objects.bulk_create(new)


_TABLES = (
    _Table("sides", models.Side, rules.Side, "key"),
    _Table("holdings", models.Holding, rules.Holding, "place", side="owner"),
    _Table("armies", models.Army, rules.Army, "key", side="side"),
    _Table("sieges", models.Siege, rules.Siege, "place", side="besieger"),
    _Engagements("engagements", models.Engagement, rules.Engagement, "key"),
)


def _changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    """The keys that are new or different. Most values are the very same object, which is quick."""
    return [key for key, new in after.items() if (old := before.get(key)) is not new and old != new]


def _trimmed(value: Any) -> Any:
    return plain(value) if isinstance(value, Decimal) else value


def opening(campaign: Campaign) -> State:
    return _opening(campaign.uid)


@lru_cache(_CAMPAIGNS_KEPT_IN_MEMORY)
def _opening(uid: uuid.UUID) -> State:
    text = Opening.objects.values_list("state_json", flat=True).get(campaign__uid=uid)
    state: State = codec.from_json(State, text)
    return state


def load(campaign: Campaign) -> State:
    """The position now. If the campaign has moved on since it was read, it is read again."""
    while True:
        try:
            return _position(campaign.uid, campaign.position)
        except _MovedOn:
            campaign.refresh_from_db()


class _MovedOn(Exception):
    pass


@lru_cache(_CAMPAIGNS_KEPT_IN_MEMORY)
def _position(uid: uuid.UUID, position: uuid.UUID) -> State:
    current = Campaign.objects.filter(uid=uid, position=position)
    campaign = current.first()
    state = read(campaign) if campaign else None
    # Read without a lock, so a turn resolving meanwhile could have given us half of each position.
    if state is None or not current.exists():
        raise _MovedOn
    return state


def read(campaign: Campaign) -> State:
    """The position straight from the rows, with nothing remembered."""
    seen = campaign.sides.values_list("key", "sightings")
    own = {name: codec.load(shape, getattr(campaign, name)) for name, shape in _OWN_COLUMNS.items()}
    if campaign.changed_settings:
        own["settings"] = codec.load(CampaignSettings, campaign.changed_settings)
    return replace(
        opening(campaign),
        sightings={
            side: codec.load(_SIGHTINGS, sightings) for side, sightings in seen if sightings
        },
        **own,
        **{table.name: table.read(campaign) for table in _TABLES},  # type: ignore[arg-type]
    )


def create(campaign: Campaign, state: State, scenario_json: str) -> None:
    """Stores a new campaign's opening, and its first position."""
    Opening.objects.create(
        campaign=campaign, scenario_json=scenario_json, state_json=codec.to_json(State, state)
    )
    save(
        campaign,
        State(map=state.map, settings=state.settings, sides={}, holdings={}, armies={}),
        state,
    )


def save(campaign: Campaign, before: State, after: State) -> None:
    """Writes what has changed, for a campaign that is locked."""
    for table in _TABLES:
        table.write(campaign, getattr(before, table.name), getattr(after, table.name))
    for side in after.sides:
        if (seen := after.sightings.get(side, ())) != before.sightings.get(side, ()):
            campaign.sides.filter(key=side).update(sightings=codec.dump(_SIGHTINGS, seen))
    for name, shape in _OWN_COLUMNS.items():
        setattr(campaign, name, codec.dump(shape, getattr(after, name)))
    if after.settings != before.settings:
        campaign.changed_settings = codec.dump(CampaignSettings, after.settings)
    campaign.position = uuid.uuid4()
    campaign.save(update_fields=[*_OWN_COLUMNS, "changed_settings", "position"])
