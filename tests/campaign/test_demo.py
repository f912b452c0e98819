import pytest
from django.core.management import CommandError
from django.urls import reverse

from campaign import demo
from campaign.models import Campaign


@pytest.fixture
def sign_in(gaul, client_for, settings):
    settings.DEMO = True
    settings.ALLOWED_HOSTS = ["*"]

    def sign_in(username="caesar", host="127.0.0.1:8000", address="127.0.0.1"):
        body = {"username": username}
        return client_for().post(reverse("demo"), body, HTTP_HOST=host, REMOTE_ADDR=address)

    return sign_in


def test_one_click_signs_in_and_opens_the_map(sign_in):
    assert sign_in().url == "/campaigns/gaul-52/"


@pytest.mark.parametrize(
    "how", [{"address": "192.168.1.20"}, {"host": "club.example"}, {"username": "operator"}]
)
def test_one_click_is_for_the_demos_accounts_on_loopback_only(sign_in, person, how):
    person("operator")

    assert sign_in(**how).status_code == 404


def test_a_real_site_has_no_one_click_sign_in(sign_in, settings):
    settings.DEMO = False

    assert sign_in().status_code == 404


def test_the_demo_is_set_up_once(gaul):
    demo.set_up()

    assert list(Campaign.objects.all()) == [gaul]


def test_the_demo_refuses_a_folder_that_holds_a_real_site(person, settings, tmp_path):
    settings.HOME = tmp_path
    person("secretary")

    with pytest.raises(CommandError, match="holds a real site"):
        demo.claim_folder()
