from rules.siege.actions import Assault, Bombard, ThrowPips
from rules.siege.factors import Approach
from tests.games.club import tap, undo


def ladder(number, site):
    return Assault(attacker=f"blades#{number}", site=site, approach=Approach.LADDER)


def test_the_story_tells_what_mattered_and_the_full_log_has_the_rest(friendly, rome, client_for):
    tap(friendly, rome, ThrowPips(), dice=[4])
    tap(friendly, rome, Bombard(engine="onagers#1", site=2), dice=[1, 6])
    tap(friendly, rome, Bombard(engine="ram#1", site=3), dice=[6, 1])
    tap(friendly, rome, ladder(1, 8), dice=[6, 1])
    tap(friendly, rome, ladder(2, 6), dice=[1, 6])
    undo(friendly, rome)
    tap(friendly, rome, ladder(2, 6), dice=[4, 1])

    address = f"{friendly.get_absolute_url()}story/"
    [(heading, told)] = client_for(rome).get(address).context["chapters"]
    assert heading == "Bound 1"
    assert [entry.sentences for entry in told] == [
        ["Rams battered wall 3: a hit, lowering its factor to 2."],
        ["Blades assaulted Gauls at wall 8 by ladder: Gauls recoiled, and wall 8 was taken."],
        ["Blades assaulted Gauls at wall 6 by ladder: Blades fled to the lines."],
    ]
    assert "5 (1+4) to 12 (6+6): no damage" in client_for(rome).get(f"{address}?all").text
