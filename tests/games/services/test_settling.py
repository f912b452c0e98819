import pytest
from django.core.exceptions import PermissionDenied

from games import services
from games.access import Person
from games.errors import Stale
from rules.reasons import Refusal
from rules.results import Ending, Result
from rules.siege.actions import GiveUp, ThrowPips
from rules.siege.setup import SiegeResult
from tests.games.club import campaign_game, tap, undecided, undo


def blades_lost(game):
    return services.result_of(game).fates[0].destroyed


@pytest.fixture
def reported(contested, rome):
    services.report(contested, Person(rome), undecided(1))
    return contested


@pytest.fixture
def disputed(reported, gaul):
    services.dispute(reported, Person(gaul), undecided(3), reason="The ladder party died")
    return reported


def test_c7_a_report_stands_when_the_opponent_confirms_it(reported, gaul):
    assert (reported.status, services.result_of(reported)) == ("reported", None)
    services.confirm(reported, Person(gaul))
    services.confirm(reported, Person(gaul))
    assert (reported.result.source, blades_lost(reported)) == ("reported", 1)


def test_c7_nobody_confirms_their_own_report(reported, rome):
    with pytest.raises(PermissionDenied):
        services.confirm(reported, Person(rome))
    services.report(reported, Person(rome), undecided(1))
    assert (reported.status, reported.reports.count()) == ("reported", 1)


def test_c7_the_same_figures_from_both_sides_stand(reported, gaul):
    with pytest.raises(Stale):
        services.report(reported, Person(gaul), undecided(2))
    services.report(reported, Person(gaul), undecided(1))
    assert reported.status == "settled"


def test_a_changed_report_is_not_confirmed_from_a_page_that_showed_the_old(reported, rome, gaul):
    services.withdraw(reported, Person(rome), 1)
    services.report(reported, Person(rome), undecided(2))
    with pytest.raises(Stale):
        services.confirm(reported, Person(gaul), 1)


def test_nobody_withdraws_the_other_sides_report(reported, gaul):
    with pytest.raises(Stale):
        services.withdraw(reported, Person(gaul), 1)


def test_the_log_waits_while_a_report_is_unanswered(reported, gaul):
    with pytest.raises(Stale):
        tap(reported, gaul, ThrowPips())


def test_a_host_who_holds_both_sides_needs_no_confirmation(friendly, rome):
    services.report(friendly, Person(rome), undecided(1))
    assert friendly.status == "settled"


def test_s18_a_reported_surrender_is_completed_with_the_typed_die(contested, gaul):
    surrender = SiegeResult(winner=None, ending=Ending.SURRENDERED)
    fates = services.report(contested, Person(gaul), surrender, dice=[4]).outcome.fates
    assert sum(fate.marched_out for fate in fates) == 4
    assert sum(fate.captured for fate in fates) == 13 - 4


def test_losses_that_cannot_be_are_refused(contested, rome):
    with pytest.raises(Refusal):
        services.report(contested, Person(rome), undecided(12))
    assert not contested.reports.exists()


def test_c7_a_dispute_gives_its_own_figures(reported, gaul):
    with pytest.raises(Refusal, match="same figures"):
        services.dispute(reported, Person(gaul), undecided(1))


@pytest.mark.parametrize(
    ("decision", "lost"), [({"number": 1}, 1), ({"number": 2}, 3), ({"outcome": undecided(2)}, 2)]
)
def test_c7_a_referee_picks_either_report_or_gives_figures(disputed, umpire, decision, lost):
    services.decide(disputed, Person(umpire), "I watched it", **decision)
    assert (disputed.result.reason, blades_lost(disputed)) == ("I watched it", lost)


def test_c7_a_decision_needs_a_reason_and_somebody_not_involved(disputed, rome, umpire):
    with pytest.raises(Refusal, match="reason"):
        services.decide(disputed, Person(umpire), " ", number=1)
    disputed.seats.create(role="referee", user=rome)
    with pytest.raises(PermissionDenied):
        services.decide(disputed, Person(rome), "I am right", number=1)


def test_the_first_side_may_give_way_in_a_dispute(disputed, rome):
    services.confirm(disputed, Person(rome))
    assert blades_lost(disputed) == 3


def test_c7_when_nobody_decides_the_first_report_stands(disputed):
    assert services.accept_report(disputed).fates[0].destroyed == 1


def test_c7_a_game_that_was_played_is_never_diced_again(reported):
    services.play_out(reported)
    assert (reported.result.source, reported.entries.count()) == ("reported", 0)


def test_there_is_no_report_to_accept_in_an_unplayed_game(contested):
    assert (services.accept_report(contested), contested.status) == (None, "unplayed")


def test_c7_one_side_cannot_settle_a_campaign_game_by_logging_it(contested, rome, gaul):
    tap(contested, gaul, GiveUp())
    with pytest.raises(PermissionDenied):
        services.confirm(contested, Person(gaul))
    undo(contested, rome)
    assert (contested.status, contested.reported_at) == ("unplayed", None)


def test_c7_a_log_can_be_disputed_until_sealed_and_stands_if_nobody_decides(contested, rome, gaul):
    tap(contested, gaul, GiveUp())
    services.accept_report(contested)
    services.seal(contested)
    with pytest.raises(Stale):
        services.dispute(contested, Person(rome), undecided(1))
    services.unseal(contested)
    services.dispute(contested, Person(rome), undecided(1))
    assert (contested.status, services.result_of(contested)) == ("disputed", None)
    assert services.accept_report(contested).ending is Ending.ABANDONED


def test_a_confirmed_log_cannot_be_undone_by_one_side(contested, rome, gaul):
    tap(contested, gaul, GiveUp())
    services.confirm(contested, Person(rome))
    with pytest.raises(Stale):
        undo(contested, rome)


def test_a_party_that_nobody_holds_agrees_to_the_computer(rome):
    game = campaign_game(rome, None)
    services.ask_for_computer(game, Person(rome))
    assert game.result.source == "computed"


def test_a_ruling_replaces_any_result(contested, umpire):
    services.play_out(contested)
    services.rule(contested, Result(winner=None, ending=Ending.UNDECIDED), "Replay", user=umpire)
    assert (contested.result.source, contested.result.ending) == ("ruled", "undecided")
