from decimal import Decimal

import pytest
from django import forms

from games.lists.fields import ArmyField
from games.lists.reader import read_list
from games.lists.services import create_list
from rules.prices import PUBLISHED_PRICES, PriceList
from rules.troops import army_points

DEAR_BLADES = PriceList(troops={**PUBLISHED_PRICES.troops, "Reg Bd(O)": Decimal(10)})


def form_for(data, user=None, **options):
    form = forms.Form(data)
    form.fields["army"] = ArmyField(user, key_prefix="a", **options)
    return form


def chosen(data, user=None, **options):
    form = form_for(data, user, **options)
    assert form.is_valid(), form.errors
    return form.cleaned_data["army"]


def test_a_pasted_list_is_bought_at_the_given_prices_and_keyed_under_the_prefix():
    army = chosen({"army_text": "Army: Vanguard\n4 Reg Bd(O)\n2 Irr Ps(O)"}, prices=DEAR_BLADES)
    assert army.name == "Vanguard"
    assert [(unit.key, unit.ap) for unit in army.units] == [("a1", 40), ("a2", 4)]


def test_a_shipped_list_is_bought_at_the_given_prices():
    army = chosen({"army": "shipped:caesar"}, prices=DEAR_BLADES)
    assert army_points(army.units) == 500 + 20 * (10 - 6)


def test_fault_16_a_saved_list_keeps_its_prices_under_another_price_list(person):
    saved = create_list(person("marius"), "Mules", read_list("4 Reg Bd(O)").units)
    army = chosen({"army": f"saved:{saved.pk}"}, person("marius"), prices=DEAR_BLADES)
    assert army_points(army.units) == 24


def test_somebody_elses_list_is_neither_offered_nor_accepted(person):
    saved = create_list(person("marius"), "Mules", read_list("4 Reg Bd(O)").units)
    form = form_for({"army": f"saved:{saved.pk}"}, person("sulla"))
    assert "no longer there" in form.errors["army"][0]
    assert "Mules" not in str(form)


def test_a_line_that_is_not_understood_is_named_and_the_text_is_kept():
    form = form_for({"army": "paste", "army_text": "4 Reg Bd(O)\n3 <wombats>"})
    assert form.errors["army"][0].startswith("Line 2: No troop type")
    assert "3 &lt;wombats&gt;" in str(form)


def test_assumptions_are_shown_once_and_accepted_by_sending_the_same_text_again():
    first = form_for({"army_text": "4 Bd"})
    assert first.errors["army"][0] == "Line 1: No drill or grade is given, so Reg Bd(O)."
    seen = str(first).split('name="army_seen" value="')[1].split('"')[0]
    assert army_points(chosen({"army_text": "4 Bd", "army_seen": seen}).units) == 24
    assert not form_for({"army_text": "4 Sp", "army_seen": seen}).is_valid()


@pytest.mark.parametrize("data", [{}, {"army": "paste"}, {"army": "shipped:atlantis"}])
def test_no_army_is_an_error(data):
    assert "army" in form_for(data).errors


def test_an_optional_army_may_be_left_out():
    assert chosen({}, required=False) is None


def test_every_assumption_is_shown_however_many_there_are():
    errors = form_for({"army_text": "4 Bd\n" * 30 + "Page 1 of 1"}).errors["army"]
    assert errors[30] == "Line 31: “Page 1 of 1” is passed over: it has no troops."
