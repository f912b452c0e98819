import json
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from django.template import RequestContext, Template

from games.drawing.controls import act
from games.drawing.figures import die, percent
from rules.siege.actions import Bombard


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (0.001, "<1%"), (Fraction(9, 36), "25%"), (0.999, ">99%"), (1, "100%")],
)
def test_only_the_impossible_and_the_certain_look_it(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_has_as_many_pips_as_it_shows(value):
    assert die(value).count("<circle") == value


def test_a_name_cannot_break_out_of_an_action():
    attribute = act(Bombard(engine=(name := "'\"><b>&lt;"), site=1))
    [button] = BeautifulSoup(f"<button {attribute}>", "html.parser")
    assert json.loads(button["data-action"])["engine"] == name
    assert (list(button.attrs), "<" in attribute) == (["data-action"], False)


def test_a_link_made_on_the_server_itself_uses_the_address_that_phones_can_reach(rf, settings, db):
    settings.SITE_URL = "http://club.example:8000"
    context = RequestContext(rf.get("/", headers={"host": "localhost"}))
    link = Template("{% load games %}{% absolute '/games/' %}").render(context)
    assert link == "http://club.example:8000/games/"
