import pytest


@pytest.fixture
def ask(api_for):
    return lambda name, **body: api_for().post(f"/api/v1/rules/field/{name}/", body, format="json")


def test_f19_a_charging_legion_rolls_eight_dice_and_says_why(ask):
    legion = {"type": "HI", "grade": "B", "formation": "legion", "lines": 3, "engaged": 4}
    reply = ask("combat", a=legion | {"dps": 1, "charging": True}, b={"type": "LI"}).json()
    assert (reply["a"]["dice"], reply["a"]["hits_on"]) == (8, 5)
    assert [each["value"] for each in reply["a"]["modifiers"]] == [4, 1, 2, 1, 1, -1]
    assert (reply["b"]["dice"], reply["b"]["hits_on"]) == (1, 6)


def test_f21_the_odds_of_fourteen_dice_against_twelve(ask):
    unit = {"type": "MI", "grade": "A", "engaged": 10, "tribal": None}
    odds = ask("combat", a=unit | {"inspired": 2}, b=unit).json()["odds"]
    expected = {"victory": 0.118623, "success": 0.408291, "level": 0.158972}
    assert odds == pytest.approx(expected | {"set_back": 0.274055, "defeat": 0.040059}, abs=5e-7)


@pytest.mark.parametrize(
    "unit",
    [
        {"type": "Bowmen", "charging": True},
        {"type": "HI", "formation": "wedge"},
        {"type": "HI", "formation": "legion", "lines": 4},
        {"type": "HI", "engaged": -1},
        {"type": "Elephants"},
    ],
)
def test_a_combat_that_cannot_be_is_refused(ask, unit):
    assert ask("combat", a=unit, b={"type": "MI"}).status_code == 400


def test_f15_bowmen_at_close_range_against_heavy_infantry(ask):
    shot = {"shooter": {"type": "Bowmen", "bases": 4}, "target": {"type": "HI", "frontal": True}}
    reply = ask("shooting", **shot, range=3).json()
    assert reply["dice"] == 4
    assert reply["chances"][0] == pytest.approx((5 / 6) ** 4)
    assert ask("shooting", **shot, range=8.5).status_code == 400


def test_the_shooting_page_opens_on_a_worked_example(client_for):
    page = client_for().get("/games/calculators/field/shooting/")
    assert "Halved against heavy infantry from the front" in page.text
