"""One turn of a battle of ten units a side, from the initiative to the next."""

from dataclasses import replace

from games import services
from rules.field.forming import form_battle
from rules.field.state import Status
from rules.results import Party
from tests.rules.field.table import general, legate, legion, troops, warband
from tests.taps.thumb import Script

NAMES = {Party.ATTACKER: "Rome", Party.DEFENDER: "Gaul"}
ROMANS = {
    "Caesar": general(),
    "Labienus": legate(),
    "Tenth Legion": legion("A"),
    "Seventh Legion": legion(),
    "Twelfth Legion": legion(),
    "Veteran cohorts": troops("HI", 6, "B"),
    "Spanish cohorts": troops("MI"),
    "Cretan archers": troops("Bowmen"),
    "Slingers": troops("LI"),
    "German horse": troops("HC", 4, "B"),
    "Aeduan horse": troops("MC"),
    "Numidians": troops("LC"),
}
GAULS = {
    "Boduognatus": general(),
    "Commius": legate(),
    "Nervii": warband(grade="B"),
    "Atrebates": warband(),
    "Viromandui": warband(),
    "Aduatuci": warband(),
    "Ambiani": warband(),
    "Javelinmen": troops("LI"),
    "Levy": troops("MI", 6, "D"),
    "Nobles": troops("HC", 4, "B"),
    "Treveri": troops("MC"),
    "Scouts": troops("LC"),
}


def set_out(host):
    rosters = (
        [
            replace(make(name), key=f"{side}-{place}")
            for place, (name, make) in enumerate(it.items())
        ]
        for side, it in (("roman", ROMANS), ("gaul", GAULS))
    )
    setup = form_battle(*rosters, attacker_name="Rome", defender_name="Gaul")
    return services.create_game(
        "field", setup, title="The Sambre", names=NAMES, seed="sambre", creator=host
    )


def counter(page, name):
    return page.locator(".counter", has=page.locator("b", has_text=name))


def play(thumb):
    def aim(unit, target):
        thumb.tap(counter(thumb.page, unit))
        thumb.tap(counter(thumb.page, target).and_(thumb.page.locator(".aimed")))

    thumb.press("Roll for initiative")
    thumb.dice(5, 2)
    thumb.tap(counter(thumb.page, "Aeduan horse"))
    thumb.press("Control test")
    thumb.dice(2)
    thumb.press("Next: Manoeuvre")
    aim("Cretan archers", "Ambiani")
    thumb.dice(2)
    aim("Javelinmen", "Spanish cohorts")
    thumb.dice(1)
    thumb.press("Next: Charge")
    aim("Tenth Legion", "Aduatuci")
    aim("Seventh Legion", "Viromandui")
    aim("Twelfth Legion", "Atrebates")
    aim("Viromandui", "Nervii")
    thumb.press("Next: Combat")
    for dice, hits in (("10 dice v 6", (5, 1)), ("9 dice v 7", (3, 3)), ("9 dice v 6", (3, 2))):
        thumb.press(f"Fight: {dice}")
        thumb.dice(*hits)
    thumb.press("End the turn")
    thumb.press("These are near")
    thumb.press("End the turn")


def check(game):
    battle = game.state
    units = {unit.name: unit for unit in battle.units.values()}
    assert (battle.progress.turn, battle.progress.first) == (2, None)
    assert {name: unit.dps for name, unit in units.items() if unit.dps} == {
        "Spanish cohorts": 1,  # shot at
        "Seventh Legion": 1,  # level
        "Twelfth Legion": 1,  # a Success
        "Nervii": 1,  # the support shares a level result
        "Atrebates": 2,  # a Set-back
        "Viromandui": 2,  # level, and a neighbour retired
        "Aduatuci": 2,  # a Defeat
        "Ambiani": 3,  # shot at, and a neighbour retired
    }
    assert (units["Aduatuci"].bases, units["Tenth Legion"].status) == (5, Status.PURSUING)
    assert game.entries.filter(action_json__contains="control-test").count() == 1


SCRIPTS = {"battle_clash": Script(set_out, play, check)}
