"""C1 and C2."""

from rules.campaign.orders import DeclareWar, Propose, Relation
from tests.rules.campaign.cases import Case, outcome

COAST = """
    Inland -1- Port ~ Isle -1- Hills -9- Far
    rome holds Port, Inland
    gauls holds Far
    caesar of rome at Port: general, 9 Bd
    fabius of rome at Inland: general, 9 Bd
"""
NEIGHBOURS = """
    A -1- B -1- C -9- Far
    rome holds A
    aedui holds C, B
    gauls holds Far
    caesar of rome at A: general, 9 Bd
"""
PEACE = {"rome": Propose(side="aedui", relation=Relation.PEACE)}
PEACE_IN_RETURN = {"aedui": Propose(side="rome", relation=Relation.PEACE)}


def test_c1_a_route_runs_both_ways():
    case = Case(COAST).turn("caesar marches to Inland", "fabius marches to Port")
    case.expect("caesar at Inland", "fabius at Port")


def test_c1_a_march_follows_routes_between_real_places():
    case = Case(COAST)
    case.refuses("fabius marches to Isle", because="No route leads from Inland to Isle")
    assert case.refuses("fabius marches to Troy", because="no such place").field == "orders.0.path"


def test_c1_a_sea_move_takes_the_whole_turn():
    case = Case(COAST).turn("caesar marches to Isle, Hills", "fabius marches to Port, Isle")
    case.expect("caesar at Isle", "fabius at Port")
    case.turn().expect("caesar at Hills", "fabius at Isle")


def test_c1_a_sea_move_starts_from_a_friendly_port():
    case = Case(COAST + "brennus of gauls at Hills: general, 9 Wb")
    case.refuses("brennus marches to Isle, Port", because="Isle is not a friendly port")


def test_c1_a_voyage_is_given_up_if_the_port_is_lost_on_the_way():
    case = Case(COAST).turn("fabius marches to Port, Isle")
    case.change("holdings", "Port", owner=None)
    case.orders().expect("fabius at Port")
    assert "the way to Isle is now closed" in case.told("rome")


def test_c1_a_sea_move_is_never_a_retreat():
    case = Case("""
        Port ~ Isle
        rome holds Port
        gauls holds Isle
        caesar of rome at Port: general, 9 Bd
        brennus of gauls at Isle: general, 9 Wb
    """)
    case.turn("caesar marches to Isle", result=outcome("gauls")).expect("caesar is gone")


def test_c2_peace_needs_both_sides():
    Case(NEIGHBOURS).turn(**PEACE).expect("rome and aedui: war")
    Case(NEIGHBOURS).turn(**PEACE, **PEACE_IN_RETURN).expect("rome and aedui: peace")


def test_c2_an_offer_can_be_taken_up_next_turn_and_no_later():
    Case(NEIGHBOURS).turn(**PEACE).turn(**PEACE_IN_RETURN).expect("rome and aedui: peace")
    Case(NEIGHBOURS).turn(**PEACE).turn().turn(**PEACE_IN_RETURN).expect("rome and aedui: war")


def test_c2_an_alliance_needs_both_to_ask_for_the_same_thing():
    alliance = Propose(side="aedui", relation=Relation.ALLIANCE)
    Case(NEIGHBOURS).turn(rome=alliance, **PEACE_IN_RETURN).expect("rome and aedui: war")
    case = Case(NEIGHBOURS).turn(
        rome=alliance, aedui=Propose(side="rome", relation=Relation.ALLIANCE)
    )
    case.expect("rome and aedui: alliance")


def test_c2_an_offer_is_known_only_to_the_two_sides():
    case = Case(NEIGHBOURS).turn(**PEACE)
    assert "offered peace" in case.told("aedui")
    assert "offered" not in case.told("gauls")
    assert not case.view("gauls").offers


def test_c2_nobody_marches_into_the_land_of_a_side_at_peace():
    case = Case(NEIGHBOURS + "rome and aedui are at peace")
    case.refuses("caesar marches to B", because="at peace with the owner of B")


def test_c2_a_peace_made_this_turn_stops_this_turns_march():
    Case(NEIGHBOURS).turn("caesar marches to B", **PEACE, **PEACE_IN_RETURN).expect("caesar at A")


def test_c2_an_army_caught_by_a_peace_may_march_out():
    case = Case(NEIGHBOURS + "fabius of rome at C: general, 4 Bd\nrome and aedui are at peace")
    case.turn("fabius marches to B, A").expect("fabius at A", "aedui holds C")


def test_c2_war_is_declared_one_turn_ahead():
    case = Case(NEIGHBOURS + "rome and aedui are at peace")
    case.refuses("caesar marches to B", rome=DeclareWar(side="aedui"), because="at peace")
    case.orders(rome=DeclareWar(side="aedui")).expect("rome and aedui: peace")
    assert "declared war on aedui" in case.told("aedui")
    case.aftermath().turn("caesar marches to B").expect("rome and aedui: war", "rome holds B")


def test_c2_a_treaty_is_with_another_side_and_changes_something():
    case = Case(NEIGHBOURS + "rome and aedui are at peace")
    case.refuses(rome=Propose(side="rome", relation=Relation.PEACE), because="another side")
    case.refuses(rome=Propose(side="gauls", relation=Relation.WAR), because="declared, not")
    case.refuses(rome=DeclareWar(side="gauls"), because="already at war")
    case.refuses(**PEACE, because="already have that treaty")


def test_c2_allies_share_sight():
    text = NEIGHBOURS + "brennus of gauls at Far: general, 9 Wb\n"
    assert not Case(text + "rome and aedui are at peace").view("rome").sightings
    assert Case(text + "rome and aedui are allied").view("rome").sightings[0].army == "brennus"


def test_c2_allies_share_fortresses():
    case = Case("""
        A -1- B -1- C
        rome holds A
        aedui holds B
        gauls holds C
        B is a fortress
        rome and aedui are allied
        caesar of rome at B: general, 9 Bd
        brennus of gauls at C: general, 9 Wb
    """)
    case.orders("caesar avoids battle", "brennus marches to B").expect("caesar inside B")


def test_c2_neutrals_are_hostile_to_all():
    case = Case("""
        A -1- B -1- C
        rome holds A
        gauls holds C
        caesar of rome at A: general, 9 Bd
        garrison at B: 6 Wb
    """)
    case.orders("caesar marches to B, C").expect("caesar at B", "battle at B")
    assert case.engagement.defender.side is None
