from campaign.pages.chronicle.replay import film
from campaign.pages.chronicle.viewpoints import EVERYTHING, PUBLIC, Viewpoint
from campaign.pages.play.chart import chart
from campaign.roles import roles_in
from rules.campaign.orders import March
from tests.campaign.pages.chronicle.wars import play_to_the_end, win_at_veii

ROME = Viewpoint("side-rome", "Rome", "rome")


def armies(frame):
    return {army["key"]: (army["place"], army["status"]) for army in frame["armies"]}


def test_a_turn_has_a_frame_for_its_meeting_only_if_armies_met(club):
    win_at_veii(club)
    play_to_the_end(club)
    assert [frame["label"] for frame in film(club.campaign, PUBLIC)["frames"]] == [
        "The opening",
        "Turn 1: the armies meet",
        "End of turn 1",
        "End of turn 2",
    ]


def test_each_frame_is_the_map_that_the_player_had_at_the_time(club):
    def on_screen():
        return chart(club.campaign, roles_in(club.fresh(), club.roman).view())

    seen = [on_screen()]
    club.give_battle()
    seen.append(on_screen())
    club.report(club.roman, club.roman_victory())
    club.campaign.engagements.update(answer_by=club.campaign.started_at)
    club.pass_deadline()
    seen.append(on_screen())
    play_to_the_end(club)

    replayed = film(club.campaign, ROME)
    for frame, then in zip(replayed["frames"][:3], seen, strict=True):
        places = {place["key"]: place for place in [*replayed["chart"]["places"], *frame["places"]]}
        assert (frame["armies"], list(places.values())) == (then["armies"], then["places"])


def test_only_the_marches_that_the_viewer_knows_of_are_drawn(club):
    club.order(club.roman, March(army="legions", path=("antium",)))
    club.order(club.etruscan, March(army="host", path=("clusium", "arretium")))
    club.pass_deadline()

    def marches(viewpoint):
        return sorted(
            path["places"] for path in film(club.campaign, viewpoint)["frames"][1]["paths"]
        )

    assert marches(PUBLIC) == []
    assert marches(ROME) == [["ostia", "antium"]]
    assert marches(EVERYTHING) == [["ostia", "antium"], ["veii", "arretium"]]


def test_with_the_fog_lifted_the_opening_shows_an_army_that_was_out_of_sight(club):
    assert "hillmen" not in armies(film(club.campaign, ROME)["frames"][0])
    assert armies(film(club.campaign, EVERYTHING)["frames"][0])["hillmen"] == ("samnium", "own")
