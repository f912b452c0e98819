import pytest

from campaign.models import Campaign

SECRET = "Rome is hiding a war chest"


@pytest.mark.parametrize(
    ("row", "typed"),
    [
        (lambda desk: desk.side("rome"), {"treasury": 900, "prestige": 2}),
        (lambda desk: desk.place("clusium"), {"owner": "rome", "stores": 9}),
    ],
    ids=["treasury and prestige", "stores and owner"],
)
def test_a_reason_for_a_secret_stays_secret_beside_a_public_change(desk, club, log_for, row, typed):
    desk.rule(row(desk), typed=typed, reason=SECRET)
    assert SECRET in log_for(club.roman)
    assert "Correction" in log_for(club.samnite)
    assert SECRET not in log_for(club.samnite)
    assert SECRET not in repr(club.state)


def test_the_reason_for_a_result_opens_to_members_at_the_end_and_never_to_visitors(
    desk, club, dispute, person, client_for, api_for
):
    Campaign.objects.update(public=True)
    desk.rule(dispute, typed={"report": 1}, reason=SECRET)
    while not club.fresh().finished:
        desk.rule(club.campaign, "resolve")
    game = dispute.table.get_absolute_url()
    for user, reads in ((club.samnite, True), (person("visitor"), False)):
        pages = (dispute.get_absolute_url(), f"{game}result/", f"{game}story/")
        replies = [*map(client_for(user).get, pages), api_for(user).get(f"/api/v1{game}")]
        assert [(each.status_code, SECRET in each.text) for each in replies] == [(200, reads)] * 4
