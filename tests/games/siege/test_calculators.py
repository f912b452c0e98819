import re

import pytest

BLADES, WARBAND = {"type": "Bd"}, {"type": "Wb"}
BY_LADDER = {"attacker": BLADES, "defender": WARBAND, "position": "wall", "approach": "ladder"}
ENDINGS = (
    "defender_destroyed",
    "defender_recoils",
    "tie",
    "attacker_recoils",
    "attacker_destroyed",
)


@pytest.fixture
def ask(api_for):
    return lambda name, **body: api_for().post(f"/api/v1/rules/siege/{name}/", body, format="json")


@pytest.mark.parametrize(
    ("question", "factor", "in_36"),
    [
        ({"weapon": "artillery", "target": "wall"}, 6, 0),
        ({"weapon": "artillery", "target": "keep", "reading": "beaten"}, 7, 3),
        ({"weapon": "artillery", "target": "tower", "damage": 2, "reading": "half-or-less"}, 4, 1),
        ({"weapon": "artillery", "target": "temporary-wall"}, 2, 6),
        ({"weapon": "ram", "target": "gatehouse"}, 3, 2),
        ({"weapon": "ram", "target": "keep"}, 4, 0),
        ({"weapon": "ram", "target": "gateway", "damage": 4}, 1, 12),
    ],
)
def test_s9_s10_the_factor_and_the_chance_of_a_hit(ask, question, factor, in_36):
    reply = ask("bombardment", **question).json()
    assert (reply["factor"], reply["chance"]) == (factor, in_36 / 36)
    assert sum(each["value"] for each in reply["reasons"]) == factor
    assert ("bombardment setting" in reply["note"]) == (in_36 == 0)


@pytest.mark.parametrize(
    ("changes", "factors", "in_36"),
    [
        ({}, (4, 5), (0, 10, 5, 19, 2)),
        ({"approach": "ramp"}, (7, 5), (2, 24, 4, 6, 0)),
        ({"position": "keep"}, (4, 8), (0, 1, 2, 24, 9)),
    ],
)
def test_s14_s15_the_odds_of_an_assault(ask, changes, factors, in_36):
    reply = ask("assault", **BY_LADDER | changes).json()
    assert (reply["attacker_factor"], reply["defender_factor"]) == factors
    assert reply["odds"] == {name: n / 36 for name, n in zip(ENDINGS, in_36, strict=True)}


@pytest.mark.parametrize(
    ("changes", "factors"),
    [
        ({"attacker": BLADES | {"general": True, "testudo": True}, "overlaps": 2}, (4, 5)),
        ({"defender": WARBAND | {"general": True, "near_tower": True, "upslope": True}}, (4, 8)),
        ({"defender": WARBAND | {"shot_by_stone_thrower": True}, "position": "gatehouse"}, (4, 5)),
        ({"approach": "war-wagon"}, (5, 3)),
        ({"attacker": {"type": "WWg", "grade": "S", "ram": True}, "approach": "war-wagon"}, (4, 3)),
        ({"attacker": {"type": "Cv"}, "position": "breach", "approach": "breach"}, (1, 2)),
        ({"attacker": BLADES | {"grade": "S"}, "position": "temporary-wall"}, (4, 3)),
    ],
)
def test_s14_each_modifier_counts_and_is_itemised(ask, changes, factors):
    reply = ask("assault", **BY_LADDER | changes).json()
    assert (reply["attacker_factor"], reply["defender_factor"]) == factors
    assert tuple(sum(m["value"] for m in side) for side in reply["reasons"].values()) == factors


@pytest.mark.parametrize(("lost", "abandoned"), [(10, False), (11, True)])
def test_s20_engines_count_neither_as_strength_nor_as_losses(ask, lost, abandoned):
    engines = [{"type": "Art", "count": 6}, {"type": "WWg", "count": 2, "lost": 2}]
    reply = ask("abandonment", troops=[{"type": "Bd", "count": 30, "lost": lost}, *engines])
    assert reply.json()["abandoned"] is abandoned


def test_s18_pips_do_not_pass_between_commands(ask):
    reply = ask("honours", commands=[{"elements": 12, "die": 4}, {"elements": 3, "die": 6}]).json()
    assert (reply["march_out"], reply["prisoners"]) == ([4, 3], 8)


@pytest.mark.parametrize(("gaps", "escaped", "lost"), [(1, 6, 5), (0, 0, 11)])
def test_s21_flight_needs_a_gap_and_leaves_the_artillery(ask, gaps, escaped, lost):
    troops = [{"type": "Wb", "count": 8, "cut_off": 2}, {"type": "Art", "count": 3}]
    reply = ask("flight", gaps=gaps, troops=troops).json()
    assert (reply["escaped"], reply["lost"]) == (escaped, lost)


@pytest.mark.parametrize(
    ("name", "question", "field"),
    [
        ("bombardment", {"weapon": "ram", "target": "wall", "damage": 6}, "damage"),
        ("bombardment", {"weapon": "ram", "target": "wall", "damage": -1}, "damage"),
        ("bombardment", {"weapon": "mine", "target": "wall"}, "weapon"),
        ("assault", BY_LADDER | {"attacker": {"type": "Pk"}}, "approach"),
        ("assault", BY_LADDER | {"attacker": WARBAND, "approach": "war-wagon"}, "approach"),
        ("assault", BY_LADDER | {"approach": "breach"}, "approach"),
        ("assault", BY_LADDER | {"position": "temporary-wall", "approach": "breach"}, "approach"),
        ("assault", BY_LADDER | {"defender": {"type": "Cv"}}, "position"),
        ("assault", BY_LADDER | {"attacker": BLADES | {"ram": True}}, "attacker.ram"),
        ("assault", BY_LADDER | {"overlaps": 3}, "overlaps"),
        ("abandonment", {"troops": [{"type": "Bd", "count": 3, "lost": 4}]}, "troops.0.lost"),
        ("honours", {"commands": [{"elements": 3, "die": 7}]}, "commands.0.die"),
        ("flight", {"gaps": 1, "troops": [{"type": "Wb", "count": 1, "cut_off": 2}]}, "cut_off"),
    ],
)
def test_what_the_rules_forbid_or_cannot_be_is_refused_by_field(ask, name, question, field):
    reply = ask(name, **question)
    assert reply.status_code == 400
    assert list(reply.json()) == [field]


@pytest.mark.parametrize("name", ["abandonment", "honours", "flight"])
def test_another_row_adds_one_each_time_even_while_the_last_is_empty(client_for, name):
    def rows(page):
        return len(set(re.findall(r'name="(?:troops|commands)\.(\d+)\.', page.text)))

    address = f"/games/calculators/siege/{name}/"
    page = client_for().get(address)
    typed, at_first = page.context["form"].data, rows(page)
    for added in 1, 2:
        (wanted,) = re.findall(r'name="rows" value="(\d+)"[^>]*>Another row', page.text)
        page = client_for().get(address, typed | {"rows": wanted})
        assert (page.status_code, rows(page)) == (200, at_first + added)
    assert "Another row" not in client_for().get(address, typed | {"rows": 40}).text
