import pytest

from campaign.pages.workshop.rule_forms import CHAPTERS
from campaign.scenarios.edits import address
from campaign.scenarios.files import shipped, shipped_keys
from campaign.scenarios.opening import opening_state
from campaign.services import scenarios as services
from tests.campaign.pages.workshop.conftest import FormValues
from tests.campaign.scenarios import examples

TROOPS = "C-in-C Irr Cv(O)\n10 Irr Wb(F)"


def forms_of(scenario):
    """The first two of each kind."""
    side = scenario.sides[0]
    addresses = {
        "side": [each.key for each in scenario.sides],
        "army": [each.key for each in scenario.armies],
        "garrison": list(scenario.garrisons),
        "event": [address(each) for each in scenario.events],
        "objective": [f"{side.key}.{address(each)}" for each in side.objectives],
    }
    yield from (f"edit/{part}/{each}" for part, all_ in addresses.items() for each in all_[:2])
    yield from ("edit/description", "edit/treaties")


@pytest.mark.parametrize("key", shipped_keys())
def test_a_form_saved_untouched_changes_nothing(author, key):
    author.ref = services.create(author.user, shipped(key))
    for page in forms_of(shipped(key)):
        assert author.submit(page).status_code == 302, page
    assert opening_state(author.stored) == opening_state(shipped(key))
    assert author.stored.introduction == shipped(key).introduction


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_rules_saved_untouched_make_no_house_rule(author, chapter):
    assert author.submit(f"rules/{chapter}").status_code == 302
    assert author.stored.settings == {"last_turn": 2}


def test_troops_changed_in_an_armys_form_are_priced_afresh(author):
    text = author.shown("edit/army/first")["units_text"]
    author.submit("edit/army/first", units_text=text.replace("8 Reg Bd(O)", "9 Reg Bd(S)"))
    assert opening_state(author.stored).armies["first"].ap == 28 + 9 * 8


def test_a_new_side_is_given_its_capital_and_an_army_there(author):
    author.submit("edit/side", name="Picts", capital="ford", army="paste", army_text=TROOPS)
    state = opening_state(author.stored)
    assert state.holdings["ford"].owner == "picts"
    assert (state.armies["army-of-picts"].place, state.armies["army-of-picts"].ap) == ("ford", 47)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "RED"}, "Another side has this name"),
        ({"capital": "east"}, "That is the capital of Blue"),
        ({"capital": ""}, "Choose a capital"),
        ({"army_text": "10 Irr Wb(F)"}, "An army needs a general"),
        ({"army_text": f"{TROOPS}\n3 wombats"}, "Line 3: No troop type"),
    ],
)
def test_a_refused_side_keeps_what_was_typed_and_changes_nothing(author, changes, message):
    side = {"name": "Picts", "capital": "ford", "army": "paste", "army_text": TROOPS}
    response = author.submit("edit/side", **side | changes)
    assert response.status_code == 400
    assert message in response.text
    assert "10 Irr Wb(F)" in response.text
    assert author.stored == examples.scenario()


def test_an_army_sent_twice_is_added_once_but_a_fresh_form_adds_its_like(author):
    army = {"name": "Third", "place": "west", "units": "shipped:gauls"}
    form = author.shown("edit/army") | army
    for _ in range(2):
        author.client.post(author.url("edit/army"), form)
    assert [army.name for army in author.stored.armies] == ["First", "Second", "Third"]
    author.submit("edit/army", **army)
    assert [army.name for army in author.stored.armies[2:]] == ["Third", "Third"]


def test_an_event_or_objective_sent_twice_is_added_once(author):
    event = author.shown("edit/event") | {"turn": 1, "text": "Tribute", "side": "red", "money": 20}
    for _ in range(2):
        author.client.post(author.url("edit/event"), event)
        author.submit("edit/objective", side="blue", text="Cross", place_0="ford")
    assert [event.money for event in author.stored.events] == [20]
    assert [each.places for each in author.stored.sides[1].objectives] == [("ford",)]


def test_an_old_form_keeps_what_another_page_changed(author):
    army, rules = author.shown("edit/army/first"), author.shown("rules/campaign")
    author.submit("edit/army/first", units_text=TROOPS, place="ford")
    author.submit("rules/campaign", km_a_point=50)
    author.client.post(author.url("edit/army/first"), army | {"name": "Tenth"})
    author.client.post(author.url("rules/campaign"), rules | {"last_turn": 5})
    stored = author.stored.armies[0]
    assert (stored.name, stored.place, stored.units[1].count) == ("Tenth", "ford", 10)
    assert author.stored.settings == {"last_turn": 5, "km_a_point": 50}


def test_a_field_changed_on_two_pages_is_replaced_only_after_a_warning(author):
    url, old = author.url("edit/side/red"), author.shown("edit/side/red")
    author.submit("edit/side/red", treasury=30)
    warned = author.client.post(url, old | {"treasury": 50})
    assert "changed to “30”" in warned.context["form"].errors["treasury"][0]
    assert author.stored.sides[0].treasury == 30
    author.client.post(url, FormValues(warned.text).values)
    assert author.stored.sides[0].treasury == 50


def test_a_form_for_something_since_removed_keeps_what_was_typed(author):
    old = author.shown("edit/army/first")
    author.submit("edit/army/first", remove="")
    response = author.client.post(author.url("edit/army/first"), old | {"name": "Tenth"})
    assert "Save again to add yours" in response.text
    assert FormValues(response.text).values["name"] == "Tenth"


def go_ahead(author, asked):
    return author.client.post(author.url("go-ahead"), FormValues(asked.text).values)


def test_shortening_a_scenario_names_its_later_events_before_it_drops_them(author):
    for turn, text in (1, "A comet"), (2, "An eclipse"):
        author.submit("edit/event", turn=turn, text=text)
    asked = author.submit("rules/campaign", last_turn=1)
    assert asked.context["dropped"] == ["Events: “An eclipse” (turn 2)"]
    assert author.stored.rules().last_turn == 2
    go_ahead(author, asked)
    assert [event.text for event in author.stored.events] == ["A comet"]


def test_going_ahead_never_replaces_work_done_since_the_question(author):
    asked = author.submit("edit/side/blue", remove="")
    assert "Armies: Second" in asked.context["dropped"]
    author.submit("edit/description", title="Renamed")
    go_ahead(author, asked)
    assert (author.stored.title, len(author.stored.sides)) == ("Renamed", 2)


def test_an_events_errors_are_shown_at_their_fields(author):
    response = author.submit("edit/event", turn=1, text="Help", units="shipped:gauls")
    assert set(response.context["form"].errors) == {"side", "place"}


def test_an_empty_price_bans_a_class_that_the_scenario_does_not_use(author):
    author.submit("rules/prices", **{"prices.troops.Irr El(O)": ""})
    author.submit("rules/campaign", last_turn=3)
    assert "Irr El(O)" not in opening_state(author.stored).settings.prices.troops
    refused = author.submit("rules/prices", **{"prices.troops.Reg Cv(O)": ""})
    assert "The army “First”: The price list has no Reg Cv(O)" in refused.text


def test_a_garrison_is_added_and_removed(author):
    author.submit("edit/garrison", place="ford", units="paste", units_text="4 Reg Sp(O)")
    assert author.stored.garrisons["ford"][0].count == 4
    author.submit("edit/garrison/ford", remove="")
    assert author.stored.garrisons == {}


def test_a_treaty_is_made(author):
    author.submit("edit/treaties", **{"red.blue": "alliance"})
    assert [treaty.relation for treaty in author.stored.treaties] == ["alliance"]


def test_a_house_rule_is_listed_beside_the_published_one_until_it_is_put_back(author):
    author.submit("rules/prices", **{"prices.troops.Reg Bd(O)": "7.5"})
    overview = author.client.get(f"/scenarios/{author.ref}/").text
    assert "Blades (Bd), Reg (O): <b>7.5</b>" in overview
    assert "(published: 6)" in overview
    author.submit("rules/prices", reset="")
    assert author.stored == examples.scenario()


def test_a_rule_out_of_range_saves_nothing(author):
    assert author.submit("rules/campaign", last_turn=0, km_a_point=50).status_code == 400
    assert author.stored == examples.scenario()


def test_money_is_typed_and_shown_in_the_scenarios_own_game(author):
    author.submit("edit/side/red", treasury=20)
    author.submit("edit/battles", rules="adlg")
    author.submit("edit/side/red", briefing="Hold the ford.")
    assert author.shown("edit/side/red")["treasury"] == "13.33"
    assert author.stored.sides[0].treasury == 20

    author.submit("edit/side/red", treasury=30)

    assert author.stored.sides[0].treasury == 45
    assert "30 points in the treasury" in author.client.get(author.url("sides")).text
    assert "Income, in points" in author.client.get(author.url("map")).text
