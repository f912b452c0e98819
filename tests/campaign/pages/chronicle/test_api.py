import pytest

from tests.campaign.clubs import Club

SECRET = {"turn": 1, "text": "We shall feint at Veii.", "sealed": True}


@pytest.fixture
def club(db):
    return Club.found()


@pytest.fixture
def url(club):
    return f"/api/v1/campaigns/{club.campaign.slug}/accounts/"


@pytest.fixture
def written(club, api_for, url):
    return f"{url}{api_for(club.roman).post(url, SECRET).json()['id']}/"


@pytest.mark.usefixtures("written")
def test_a_sealed_account_is_listed_for_its_side_and_not_for_a_rival(club, api_for, url):
    [own] = api_for(club.roman).get(url).json()
    assert own.items() >= (SECRET | {"author": "roman", "side": "rome"}).items()
    assert api_for(club.etruscan).get(url).json() == []


def test_its_writer_can_rewrite_it_and_remove_it(club, api_for, url, written):
    api_for(club.roman).put(written, {"turn": 1, "text": "All is well.", "sealed": False})
    assert [each["text"] for each in api_for(club.etruscan).get(url).json()] == ["All is well."]

    assert api_for(club.etruscan).put(written, {}).status_code == 403
    assert api_for(club.etruscan).delete(written).status_code == 403
    assert api_for(club.roman).delete(written).status_code == 204
    assert api_for(club.roman).get(url).json() == []


def test_a_rewrite_that_forgets_the_seal_is_refused(club, api_for, written):
    refusal = api_for(club.roman).put(written, {"turn": 1, "text": "We shall feint at Ostia."})
    assert (refusal.status_code, list(refusal.json())) == (400, ["sealed"])


def test_rewriting_account_nought_does_not_write_a_new_one(club, api_for, url):
    assert api_for(club.roman).put(f"{url}0/", SECRET).status_code == 409


def test_a_turn_that_has_not_begun_is_refused_by_name(club, api_for, url):
    refusal = api_for(club.roman).post(url, SECRET | {"turn": 2})
    assert (refusal.status_code, list(refusal.json())) == (400, ["turn"])
