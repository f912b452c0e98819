"""The position on the map, row for row with `rules.campaign.state`.

Only `campaign.store` writes these columns, and a page reads them only through a side's view.
A null side is neutral.
"""
# ruff: noqa: DJ001 - a null here is the rules' None, which is not the same as an empty key

from django.db import models
from django.db.models import Q

from campaign.models.campaign import Campaign
from rules.campaign.levels import Level

KEY = 200
NAME = 300


class Side(models.Model):
    # The rules' state has these already. They grow, so a list of seats leaves them unread.
    BULKY = ("treasury", "awards", "recruiting", "objectives", "sightings")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sides")
    key = models.CharField(max_length=KEY)
    name = models.CharField(max_length=NAME)
    colour = models.CharField(max_length=20)
    emblem = models.CharField(max_length=20)
    capital = models.CharField(max_length=KEY)
    overlord = models.CharField(max_length=KEY, null=True, blank=True)
    subdued_on = models.IntegerField(null=True, blank=True)
    briefing = models.TextField(blank=True)
    treasury = models.DecimalField(max_digits=14, decimal_places=4)
    awards = models.JSONField(default=list, blank=True)
    recruiting = models.JSONField(default=list, blank=True)
    objectives = models.JSONField(default=list, blank=True)
    sightings = models.JSONField(default=list, blank=True)

    level = models.CharField(
        max_length=20,
        default=Level.USUAL.value,
        choices=[(each.value, each.label) for each in Level],
        help_text="How well the computer plays it while nobody holds it.",
    )

    plan = models.TextField(blank=True, help_text="C21: the leader’s word to the side.")

    # How its players are keeping up, of which the rules know nothing
    ready = models.BooleanField(default=False)
    missed_turns = models.PositiveSmallIntegerField(default=0)
    away_until = models.PositiveIntegerField(
        default=0, help_text="The computer stands in, by request, to the end of this turn."
    )
    excused_on = models.PositiveIntegerField(
        default=0, help_text="The last turn in which a player joined or came back part-way."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_side_a_key")]

    def __str__(self) -> str:
        return self.name


class Holding(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="holdings")
    place = models.CharField(max_length=KEY)
    owner = models.ForeignKey(Side, models.RESTRICT, null=True, blank=True, related_name="holdings")
    homeland = models.CharField(max_length=KEY, null=True, blank=True)
    fortress = models.JSONField(null=True, blank=True)
    works = models.JSONField()
    stores = models.PositiveIntegerField(default=0)
    starving = models.BooleanField(default=False)
    taken_on = models.IntegerField(default=0)
    taken_from = models.CharField(max_length=KEY, null=True, blank=True)
    barred = models.JSONField(default=list, blank=True)
    barred_on = models.IntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "place"], name="one_holding_a_place")
        ]

    def __str__(self) -> str:
        return self.place


class Army(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="armies")
    key = models.CharField(max_length=KEY)
    name = models.CharField(max_length=NAME)
    side = models.ForeignKey(Side, models.RESTRICT, null=True, blank=True, related_name="armies")
    place = models.CharField(max_length=KEY)
    units = models.JSONField()
    garrison = models.BooleanField(default=False)
    sheltering = models.BooleanField(default=False)
    path = models.JSONField(default=list, blank=True)
    on_arrival = models.CharField(max_length=20, null=True, blank=True)
    stance = models.CharField(max_length=20)
    suffer_first = models.JSONField(default=list, blank=True)
    holds_out = models.BooleanField(default=False)
    wants_game = models.BooleanField(default=False)
    came_from = models.CharField(max_length=KEY, null=True, blank=True)
    arrived = models.FloatField(default=0)
    avoided_on = models.IntegerField(null=True, blank=True)
    resting_on = models.IntegerField(null=True, blank=True)
    extra_march = models.IntegerField(default=0)
    fallen = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "armies"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_army_a_key"),
            models.CheckConstraint(
                condition=~Q(garrison=True, sheltering=True), name="a_garrison_is_not_sheltering"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Siege(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sieges")
    key = models.CharField(max_length=KEY)
    place = models.CharField(max_length=KEY)
    besieger = models.ForeignKey(Side, models.RESTRICT, related_name="sieges")
    began = models.IntegerField()
    priorities = models.JSONField(default=list, blank=True)
    tally = models.JSONField()
    counted = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "place"], name="one_siege_a_place")
        ]

    def __str__(self) -> str:
        return f"The siege of {self.place}"
