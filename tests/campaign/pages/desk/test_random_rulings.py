"""Whatever an umpire sends from the desk's forms, the campaign stays sound and can go on."""

import random

from django import forms

from campaign.models import Army, Engagement, Holding, Side, Siege
from campaign.pages.desk.admins import desk as site
from campaign.services.history import discrepancies
from games.lists.fields import ArmyField
from rules.campaign import game
from rules.campaign.orders import OnArrival

RULINGS = 30


def scribble(dice, name, field):
    if isinstance(field, ArmyField):
        return {name: "paste", f"{name}_text": "C-in-C Reg Cv(O)\n6 Reg Bd(O)"}
    if isinstance(field, forms.ChoiceField):
        return {name: dice.choice(field.choices)[0]} if field.choices else {}
    if isinstance(field, forms.IntegerField):
        return {name: dice.choice([0, 1, 2, 3, 9])}
    return {name: "on"}


def at_random(dice, form):
    """Everything that must be filled in, and a few things more."""
    fields = form.fields | (form.figures.fields if hasattr(form, "figures") else {})
    shown = [name for name, each in fields.items() if not each.widget.is_hidden]
    blank = [name for name in shown if fields[name].required and fields[name].initial is None]
    typed = {}
    for name in (*blank, *dice.sample(shown, min(3, len(shown)))):
        typed |= scribble(dice, name, fields[name])
    return typed


def test_no_run_of_rulings_leaves_the_campaign_inconsistent(desk, club):
    dice, campaign = random.Random(0), club.campaign
    club.lay_siege(dice.choice(list(OnArrival)))
    club.seat(club.etruscan)
    for _ in range(RULINGS):
        model = dice.choice([Army, Engagement, Holding, Side, Siege, None, None])
        row = dice.choice([*model.objects.all()] or [campaign]) if model else campaign
        pages = set(site.get_model_admin(type(row)).pages) - {"order", "map", "preview"}
        page = dice.choice(sorted(pages - {"change"} if row is campaign else pages))
        opened = desk.client.get(desk.url(row, page))
        if opened.status_code == 200:
            response = desk.send(row, page, at_random(dice, opened.context["form"]))
            assert response.status_code in (302, 400)
            assert "could not be resolved" not in response.text
            game.check_state(club.state)
    assert campaign.rulings.count() >= 5
    assert discrepancies(campaign) == []
    if not campaign.finished:
        desk.rule(campaign, "resolve")
