"""A player's saved army lists. A unit keeps its own price, and no total is stored."""

import uuid
from dataclasses import asdict
from enum import StrEnum

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.troops import (
    LONGEST_NAME,
    Drill,
    FieldGrade,
    FieldType,
    Grade,
    Role,
    Trait,
    TroopType,
    Unit,
)


def _choices(options: type[StrEnum]) -> list[tuple[str, str]]:
    return [(each.value, each.value) for each in options]


class ArmyList(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="army_lists")
    name = models.CharField(max_length=LONGEST_NAME)
    rules = models.CharField(max_length=40, blank=True, help_text="The key of its profile.")
    revision = models.PositiveIntegerField(default=1)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("lists:list", args=[self.pk])

    @property
    def units(self) -> tuple[Unit, ...]:
        return tuple(row.as_unit() for row in self.rows.all())


class ListedUnit(models.Model):
    army_list = models.ForeignKey(ArmyList, models.CASCADE, related_name="rows")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=LONGEST_NAME)
    count = models.PositiveSmallIntegerField()
    type = models.CharField(max_length=3, choices=_choices(TroopType))
    grade = models.CharField(max_length=1, choices=_choices(Grade))
    drill = models.CharField(max_length=3, choices=_choices(Drill))
    field_type = models.CharField(max_length=12, choices=_choices(FieldType), blank=True)
    field_grade = models.CharField(max_length=1, choices=_choices(FieldGrade))
    role = models.CharField(max_length=4, choices=_choices(Role), blank=True)
    command = models.PositiveSmallIntegerField()
    traits = models.JSONField(default=list, blank=True)
    price = models.DecimalField(max_digits=5, decimal_places=2)
    points = models.DecimalField(max_digits=5, decimal_places=2, null=True, blank=True)
    worth = models.DecimalField(max_digits=5, decimal_places=2, null=True, blank=True)
    command_name = models.CharField(max_length=LONGEST_NAME, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["army_list", "position"], name="one_unit_a_position"),
            models.UniqueConstraint(
                fields=["army_list", "command"],
                condition=~models.Q(role=""),
                name="one_general_a_command",
            ),
            models.CheckConstraint(
                condition=models.Q(count__gte=1, price__gte=0), name="listed_unit_is_something"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.count} {self.name}"

    @classmethod
    def of(cls, unit: Unit, army_list: ArmyList, position: int) -> "ListedUnit":
        values = asdict(unit) | {"field_type": unit.field_type or "", "role": unit.role or ""}
        del values["key"]
        return cls(army_list=army_list, position=position, **values)

    def as_unit(self) -> Unit:
        return Unit(
            key=str(self.position),
            name=self.name,
            count=self.count,
            type=TroopType(self.type),
            grade=Grade(self.grade),
            drill=Drill(self.drill),
            field_type=FieldType(self.field_type) if self.field_type else None,
            field_grade=FieldGrade(self.field_grade),
            price=self.price,
            role=Role(self.role) if self.role else None,
            command=self.command,
            traits=tuple(map(Trait, self.traits)),
            points=self.points,
            worth=self.worth,
            command_name=self.command_name,
        )
