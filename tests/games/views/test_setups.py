import html
import json
import re

import pytest

from games import services
from games.access import Person
from games.field.historical import BATTLES
from games.models import Game
from games.siege.forms import OPENING
from rules.field.actions import Deploy
from rules.results import Party
from rules.siege.actions import ThrowPips
from tests.games.club import new_game, tap, undo
from tests.rules.siege.armies import small_siege

BATTLE, SIEGE = "/games/battle/", "/games/siege/new/"
USUAL = {
    BATTLE: {"attacker": "shipped:caesar", "defender": "shipped:gauls"},
    SIEGE: {**OPENING, "bombardment": "beaten"},
}
START, CHANGE = {"start": "yes"}, {"start": "yes", "changing": "yes"}


def pasted(party, text):
    return {party: "paste", f"{party}_text": text}


def filled_in(client, address):
    return dict(client.get(address).context["form"].data.items())


def warnings(client, address, answers):
    page = client.post(address, answers, headers={"HX-Request": "true"}).text
    found = re.findall(r'<h2>([^<]+)</h2>\s*<p>[^<]+</p>\s*<button[^>]* data-cure="([^"]+)"', page)
    return {headline: json.loads(html.unescape(cure)) for headline, cure in found}


@pytest.fixture
def host(client_for, rome):
    return client_for(rome)


@pytest.fixture
def siege(host):
    host.post(SIEGE, USUAL[SIEGE] | START | {"title": "Avaricum"})
    return Game.objects.get()


def test_the_host_changes_a_set_up_and_the_game_keeps_its_guests(host, siege, rome):
    guest = services.invite_guest(siege, Person(rome), Party.DEFENDER, "Commius")
    address = f"{SIEGE}?change={siege.pk}"
    assert address in host.get(siege.get_absolute_url()).text
    answers = filled_in(host, address)
    assert (answers["title"], answers["attacker"]) == ("Avaricum", "shipped:caesar")
    host.post(address, answers | CHANGE | {"title": "Alesia", "defender": "shipped:britons"})
    game = Game.objects.get()
    assert (game.pk, game.title, game.defender_name) == (siege.pk, "The siege of Alesia", "Britons")
    assert game.seats.filter(key=guest.key).exists()
    assert services.verify(game)


def test_a_roll_fixes_the_set_up_until_it_is_undone(host, siege, rome):
    address, answers = f"{SIEGE}?change={siege.pk}", USUAL[SIEGE] | CHANGE | {"title": "Alesia"}
    tap(siege, rome, ThrowPips())
    late = host.post(address, answers)
    assert late.status_code == 400
    assert "Play has begun" in late.text
    assert 'value="Alesia"' in late.text
    assert 'name="changing"' not in late.text
    assert Game.objects.get().step == 1
    undo(siege, rome)
    assert host.post(address, answers).status_code == 302


def test_only_the_host_changes_a_set_up_but_a_member_may_copy_it(siege, gaul, client_for):
    member = client_for(gaul)
    assert member.post(f"{SIEGE}?change={siege.pk}", USUAL[SIEGE] | CHANGE).status_code == 403
    assert client_for().get(f"{SIEGE}?from={siege.pk}").status_code == 403
    member.post(SIEGE, filled_in(member, f"{SIEGE}?from={siege.pk}") | START)
    copy = Game.objects.exclude(pk=siege.pk).get()
    assert (copy.title, copy.setup.fortress) == (siege.title, siege.setup.fortress)
    assert copy.setup.settings == siege.setup.settings
    assert all(copy.setup.spent(party) == siege.setup.spent(party) for party in Party)


def test_a_campaigns_game_or_another_kind_or_nonsense_is_no_start(host, contested, friendly):
    addresses = f"{SIEGE}?from={contested.pk}", f"{BATTLE}?from={friendly.pk}", f"{SIEGE}?from=7"
    assert [host.get(each).status_code for each in addresses] == [404] * 3


def test_a_siege_that_kept_no_answers_is_copied_with_its_engines_and_field_army(host, rome):
    old = new_game(setup=small_siege(field_army=("gauls",), bound_limit=9), creator=rome)
    host.post(SIEGE, filled_in(host, f"{SIEGE}?from={old.pk}") | START)
    copy = Game.objects.exclude(pk=old.pk).get()
    assert [copy.state.units[key].name for key in copy.setup.field_army] == ["Gauls"]
    assert (copy.setup.bound_limit, copy.names) == (9, old.names)
    for ours, theirs in zip(copy.setup.attackers, old.setup.attackers, strict=True):
        assert vars(ours) | {"key": ""} == vars(theirs) | {"key": ""}


def test_a_famous_battle_is_fought_again_as_it_was_drawn_up(host):
    host.post(f"{BATTLE}watling-street/")
    old = Game.objects.get()
    answers = host.get(f"{BATTLE}?from={old.pk}").context["form"].data
    host.post(f"{BATTLE}?from={old.pk}", dict(answers.lists()))
    assert Game.objects.exclude(pk=old.pk).get().setup == BATTLES["watling-street"].setup


def test_changing_a_house_rule_keeps_the_line_of_battle(host, rome):
    host.post(BATTLE, USUAL[BATTLE])
    game = Game.objects.get()
    army = game.setup.attacker
    tap(game, rome, Deploy(party=Party.ATTACKER, units=army.units[::-1], leaders=army.leaders))
    host.post(f"{BATTLE}?change={game.pk}", USUAL[BATTLE] | CHANGE | {"turn_limit": 8})
    game = Game.objects.get()
    assert (game.setup.turn_limit, game.setup.attacker.units) == (8, army.units[::-1])
    assert (game.step, game.status) == (0, Game.Status.UNPLAYED)
    assert services.verify(game)


@pytest.mark.parametrize(
    ("address", "changes", "headline"),
    [
        (BATTLE, pasted("attacker", "60 Reg Bd(O)"), "No general leads the first army"),
        (BATTLE, pasted("defender", "C-in-C Irr Wb(O)\n20 Irr Wb(O)"), "The armies are badly"),
        (BATTLE, {"turn_limit": 2}, "Time would run out first"),
        (SIEGE, pasted("defender", "30 Irr Wb(O)"), "No general leads the defenders"),
        (SIEGE, {"bombardment": "as-printed"}, "Artillery can never mark the wall"),
        (SIEGE, pasted("attacker", "C-in-C Reg Cv(O)\n20 Reg Pk(O)"), "Nobody could climb"),
        (SIEGE, pasted("defender", "C-in-C Reg Cv(O)\n20 Irr LH(O)"), "The walls would stand"),
        (SIEGE, {"attacker_kept": 0}, "The attackers cannot pay"),
        (SIEGE, {"bound_limit": 2}, "Time would run out first"),
        (SIEGE, {"ram": 30}, "The attackers are over their points"),
    ],
)
def test_what_would_spoil_a_game_is_named_and_its_cure_works(host, address, changes, headline):
    answers = USUAL[address] | changes
    [cure] = [it for name, it in warnings(host, address, answers).items() if headline in name]
    assert not any(headline in name for name in warnings(host, address, answers | cure))
    assert host.post(address, answers | cure | START).status_code == 302


@pytest.mark.parametrize("address", USUAL)
def test_ready_made_armies_bring_no_warning(host, address):
    assert warnings(host, address, USUAL[address]) == {}
