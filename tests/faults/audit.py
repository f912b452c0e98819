"""What must be true of the database after any fault."""

from campaign import store
from campaign.models import Campaign, Record, Submission
from campaign.services import history
from campaign.services.locking import changing
from games.models import Result
from rules.campaign import game
from rules.dice import RecordingDice


def audit(site, acknowledged):
    kept = {
        (each.side.campaign.slug, each.side.key, each.turn, each.receipt)
        for each in Submission.objects.select_related("side__campaign")
    }
    assert set(acknowledged.orders) - kept == set(), "Acknowledged orders were lost"
    results = {(str(each.game_id), each.winner, each.ending) for each in Result.objects.all()}
    assert set(acknowledged.results) - results == set(), "Acknowledged results were lost"
    for campaign in Campaign.objects.all():
        with changing(campaign):  # the site is still running, and may have a phase to close
            assert not campaign.paused, f"{campaign.slug} was set aside:\n{site.log[-5000:]}"
            _each_phase_resolved_once(campaign)
            _the_last_orders_saved_are_those_that_ran(campaign)
            assert history.discrepancies(campaign) == []
    verified = site.command("verify_campaign", campaign.slug)
    assert verified.returncode == 0, verified.stderr


def _each_phase_resolved_once(campaign):
    whole_turns = campaign.turn if campaign.finished else campaign.turn - 1
    due = [(turn, step) for turn in range(1, whole_turns + 1) for step in ("orders", "aftermath")]
    due += [(campaign.turn, "orders")] * (campaign.phase == "engagements")
    resolved = list(campaign.records.values_list("turn", "step"))
    assert resolved == due, f"{campaign.slug}, turn {campaign.turn} {campaign.phase}: {resolved}"


def _the_last_orders_saved_are_those_that_ran(campaign):
    before = store.opening(campaign)
    for record, after in history.replay(campaign):
        if record.step == Record.Step.ORDERS:
            given = Submission.objects.filter(side__campaign=campaign, turn=record.turn)
            orders = dict.fromkeys(before.sides, ()) | {it.side.key: it.orders for it in given}
            events = game.resolve_orders(before, orders, RecordingDice(campaign.seed))
            assert tuple(events) == record.events, f"{campaign.slug}: other orders ran"
        before = after
