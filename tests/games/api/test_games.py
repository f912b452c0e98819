import pytest

from games import codec, services
from games.kinds import kind_of
from rules.field.forming import form_battle
from tests.games.club import SEED, small_battle, unit

PIPS = {"action": {"kind": "throw-pips"}, "key": "one", "sequence": 0}


def route(game, part=""):
    return f"/api/v1/games/{game.pk}/{part}"


def figures(lost):
    fates = [{"unit": "blades", "destroyed": lost}]
    return {"result": {"winner": None, "ending": "undecided", "fates": fates}}


def test_an_action_is_entered_once_however_often_it_is_sent(contested, rome, api_for):
    replies = [api_for(rome).post(route(contested, "actions/"), PIPS).json() for _ in range(2)]
    assert replies[0] == replies[1]
    assert (replies[0]["sequence"], replies[0]["entry"]["number"]) == (1, 1)


def test_an_old_sequence_is_409_and_undo_is_an_action(contested, rome, api_for):
    api, actions = api_for(rome), route(contested, "actions/")
    api.post(actions, PIPS)
    undo = {"action": {"kind": "undo"}, "key": "two"}
    assert api.post(actions, undo | {"sequence": 0}).status_code == 409
    assert api.post(actions, undo | {"sequence": 1}).json()["status"] == "unplayed"
    log = [(each["kind"], each["undone"]) for each in api.get(actions).json()]
    assert log == [("played", True), ("undo", False)]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"action": {"kind": "build-ramp"}}, "action.site"),
        ({"action": {"kind": "fight", "unit": "x"}}, "action.striker"),
        ({"action": "throw-pips"}, "action"),
        ({"key": ""}, "key"),
        ({"key": "a\0"}, "key"),
        ({"sequence": "soon"}, "sequence"),
        ({"dice": [9]}, "dice"),
        ({"overide": "typo"}, "overide"),
    ],
)
def test_bad_input_is_400_with_its_field(contested, rome, api_for, change, field):
    reply = api_for(rome).post(route(contested, "actions/"), PIPS | change)
    assert (reply.status_code, field in reply.json()) == (400, True), reply.json()


def test_typed_dice_that_run_out_say_what_to_throw(contested, rome, api_for):
    wanted = api_for(rome).post(route(contested, "actions/"), PIPS | {"dice": []}).json()["wanted"]
    assert (wanted["count"], wanted["faces"]) == (1, [1, 2, 3, 4, 5, 6])


def test_a_refusal_gives_its_clause_and_whether_it_can_be_overridden(contested, rome, api_for):
    api, actions = api_for(rome), route(contested, "actions/")
    api.post(actions, PIPS | {"dice": [1]})
    for number, site in enumerate((2, 3), 1):
        ramp = {"kind": "build-ramp", "site": site}
        reply = api.post(actions, {"action": ramp, "key": str(site), "sequence": number}).json()
    assert (reply["clause"], reply["overridable"]) == ("S3", True)


def test_the_wrong_role_is_403(contested, umpire, person, api_for):
    assert api_for(person("stranger")).get(route(contested)).status_code == 403
    assert api_for(person("stranger")).get("/api/v1/games/").json() == []
    assert api_for(umpire).post(route(contested, "actions/"), PIPS).status_code == 403
    assert api_for().get(route(contested)).status_code == 401


def test_c7_report_dispute_and_decide(contested, rome, gaul, umpire, api_for):
    assert (
        api_for(rome).post(route(contested, "report/"), figures(1)).json()["status"] == "reported"
    )
    assert api_for(rome).post(route(contested, "confirm/"), {}).status_code == 403
    reply = api_for(gaul).post(route(contested, "dispute/"), figures(2)).json()
    assert [each["party"] for each in reply["reports"]] == ["attacker", "defender"]
    reply = (
        api_for(umpire).post(route(contested, "decide/"), {"report": 2, "reason": "Seen"}).json()
    )
    assert (reply["source"], reply["result"]["fates"][0]["destroyed"]) == ("ruled", 2)


def test_c17_no_reply_holds_a_campaign_games_seed(contested, rome, api_for):
    services.play_out(contested)
    services.seal(contested)
    for part in ("", "actions/"):
        reply = api_for(rome).get(route(contested, part))
        assert (reply.status_code, SEED in reply.text) == (200, False)


def test_a_game_can_be_started_shared_and_played_by_a_guest(rome, api_for):
    setup = codec.dump(kind_of("field").setup, small_battle())
    sent = {"kind": "field", "title": "Bibracte", "attacker": "A", "defender": "B", "setup": setup}
    game = f"/api/v1/games/{api_for(rome).post('/api/v1/games/', sent).json()['id']}/"
    guest = api_for(rome).post(f"{game}guests/", {"name": "Divico", "party": "defender"}).json()
    headers = {"Game-Key": guest["key"]}
    note = api_for().post(f"{game}notes/", {"text": "Uphill"}, headers=headers).json()
    assert note["author"] == "Divico"
    assert api_for(rome).delete(f"{game}guests/{guest['id']}/").status_code == 204
    assert api_for().get(game, headers=headers).status_code in (401, 403)


@pytest.mark.parametrize(("bases", "status"), [(400, 201), (401, 400)])
def test_a_battle_has_the_same_limit_of_size_as_on_its_page(rome, api_for, bases, status):
    battle = form_battle([unit("blades", bases, "Bd")], [unit("gauls", 12, "Wb")])
    setup = codec.dump(kind_of("field").setup, battle)
    sent = {"kind": "field", "title": "Cannae", "attacker": "A", "defender": "B", "setup": setup}

    assert api_for(rome).post("/api/v1/games/", sent).status_code == status


def test_the_schema_describes_both_games_actions(api_for, rome):
    schema = api_for(rome).get("/api/v1/schema/?format=json").json()
    shapes = schema["components"]["schemas"]["GameStep"]["properties"]["action"]["anyOf"]
    tags = {each["properties"]["kind"]["const"] for one in shapes for each in one.get("oneOf", ())}
    assert {"bombard", "charge"} <= tags
