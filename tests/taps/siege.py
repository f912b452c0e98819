"""A quiet bound and a bound of assault, as a thumb takes them."""

from rules.results import Party
from rules.siege import actions
from rules.siege.settings import Reading
from rules.siege.state import Step, Zone
from tests.games.club import new_game, tap
from tests.rules.siege.armies import full_siege
from tests.taps.thumb import Script

RAMP, BREACH, LADDERS = 6, 10, (2, 14)


def begin(host):
    """Romans of two commands before a walled town. Returns the game, and a way to play a bound."""
    game = new_game(setup=full_siege(bombardment=Reading.BEATEN), creator=host)

    def bound(*deeds):
        tap(game, host, actions.ThrowPips(), dice=[6, 6])
        for action, *dice in deeds:
            tap(game, host, action, dice=dice)
        tap(game, host, actions.EndGo())
        tap(game, host, actions.EndGo())

    return game, bound


def onager(number, *dice):
    return actions.Bombard(engine=f"onagers#{number}", site=BREACH), *dice


def before_a_quiet_bound(host):
    game, bound = begin(host)
    lines = actions.BuildLines(sites=(RAMP,))
    bound([lines], [actions.BuildRamp(site=RAMP)], onager(1, 1, 6), onager(2, 1, 6))
    return game


def before_the_assault(host):
    game, bound = begin(host)
    ramp = [actions.BuildRamp(site=RAMP)]
    bound(ramp, onager(1, 6, 1), onager(2, 6, 1))
    bound(ramp, onager(1, 6, 1), onager(2, 6, 1))
    guard = actions.Move(elements=("levy#20",), zone=Zone.WALL, site=BREACH, pips=0)
    bound(onager(1, 6, 1), onager(2, 6, 1), [actions.LeaveBreach()], [guard])
    return game


def section(thumb, site):
    thumb.tap(f"[data-site='{site}']")


def next_bound(thumb):
    thumb.press("End the go")
    thumb.press("Pass")


def quiet_bound(thumb):
    thumb.press("Throw PIPs")
    thumb.dice(4, 3)
    section(thumb, 7)
    thumb.tap(thumb.page.get_by_role("button", name="×2", exact=True))
    thumb.press("Extend the ramp")
    thumb.press("Stone throwers batter")
    thumb.dice(6, 1, 2, 5)
    next_bound(thumb)


def assault_bound(thumb):
    thumb.press("Throw PIPs")
    thumb.dice(5, 2)
    section(thumb, 3)
    thumb.tap(thumb.page.get_by_role("link", name="Bombard"))
    thumb.press("Roll 17%")
    thumb.dice(6, 1)
    ways = {RAMP: "up the ramp", BREACH: "through the breach"} | dict.fromkeys(LADDERS, "by ladder")
    for (site, way), dice in zip(ways.items(), [(6, 1), (6, 1), (3, 1), (6, 1)], strict=True):
        section(thumb, site)
        thumb.press(f"Assault {way}")
        thumb.dice(*dice)
    next_bound(thumb)


def check_quiet_bound(game):
    state = game.state
    assert (state.bound, state.active, state.step) == (3, Party.ATTACKER, Step.PIPS)
    assert [site for site in state.fortress.ring if state.works.at(site).line] == [6, 7, 8]
    assert state.works.at(RAMP).ramp == state.fortress.ramp_length
    assert state.works.at(BREACH).damage == 1


def check_assault_bound(game):
    state = game.state
    assert (state.bound, state.active, state.step) == (5, Party.ATTACKER, Step.PIPS)
    assert state.works.at(3).damage == 1
    taken = [site for site in state.fortress.ring if state.is_held_by(site, Party.ATTACKER)]
    assert taken == [RAMP, BREACH, LADDERS[1]]
    assert [each.zone for each in state.at(LADDERS[0], Party.ATTACKER)] == [Zone.LINES]


SCRIPTS = {
    "siege_quiet": Script(before_a_quiet_bound, quiet_bound, check_quiet_bound),
    "siege_assault": Script(before_the_assault, assault_bound, check_assault_bound),
}
