from campaign.services.letters import send_letter

URL = "/api/v1/notices/"


def test_the_inbox_lists_only_the_callers_notices_with_the_newest_first(club, api_for):
    send_letter(club.campaign, club.etruscan, "rome", "Let us talk.")

    told, other = (api_for(user).get(URL).json() for user in (club.roman, club.samnite))

    assert [each["kind"] for each in told[:2]] == ["letter", "turn"]
    assert told[0]["campaign"] == club.campaign.slug
    assert "letter" not in {each["kind"] for each in other}


def test_notices_stay_unread_until_they_are_marked(club, api_for):
    def read_by(user):
        return {each["read"] for each in api_for(user).get(URL).json() if each["kind"] == "turn"}

    assert read_by(club.roman) == read_by(club.roman) == {False}
    assert api_for(club.roman).post(f"{URL}read/").status_code == 204
    assert (read_by(club.roman), read_by(club.etruscan)) == ({True}, {False})


def test_a_visitor_has_no_inbox(db, api_for):
    assert api_for(None).get(URL).status_code == 401
