import pytest

from campaign.delivery import push
from campaign.models import Delivery, Device
from campaign.services import clock, inbox, letters
from rules.reasons import Refusal
from tests.campaign.delivery.servers import PushService, chat_server


@pytest.fixture
def phone(club, settings, client_for):
    with chat_server(PushService) as service:
        settings.PUSH_HOSTS = [service.origin]
        for _ in range(2):
            client_for(club.etruscan).post("/notices/push/", service.subscription)
        yield service


def write(club):
    letters.send_letter(club.campaign, club.roman, "etruria", "We march at dawn")


def test_a_private_notice_is_pushed_once_with_none_of_its_words(club, phone, flush):
    write(club)
    flush()
    [message] = phone.posts
    assert (message["title"], message["body"]) == ("A small war", "A letter has come.")
    assert message["signed_by"] == push.public_key()
    assert not Delivery.objects.exists()


def test_public_news_is_pushed_whole_beside_its_email(club, phone, mailbox, flush):
    clock.pause(club.campaign, club.organiser)
    flush()
    assert "paused" in phone.posts[0]["body"]
    assert len(mailbox.to(club.etruscan)) == 1


@pytest.mark.parametrize(("way", "pushes", "emails"), [("push", 1, 0), ("site", 0, 0)])
def test_push_is_one_of_a_members_choices(club, phone, mailbox, flush, way, pushes, emails):
    inbox.choose(club.etruscan, {"letter": way}, "")
    write(club)
    flush()
    assert (len(phone.posts), len(mailbox.to(club.etruscan))) == (pushes, emails)


@pytest.mark.parametrize("status", [404, 410, 307])
def test_a_subscription_that_is_gone_or_redirects_is_dropped(club, phone, flush, status):
    phone.answers.append((status, {"Location": f"{phone.origin}/elsewhere"}))
    write(club)
    flush()
    assert (phone.requests, Device.objects.count()) == (["/push/a-phone"], 0)


@pytest.mark.parametrize("answer", [(503, {}), (429, {"Retry-After": "40"})])
def test_a_service_that_is_down_or_busy_is_tried_later(club, phone, deliver, answer):
    phone.answers.append(answer)
    write(club)
    deliver()
    deliver(seconds=5)
    assert len(phone.requests) == 1
    deliver(minutes=1)
    assert len(phone.posts) == 1


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://push.example/x",
        "http://eu.push.test/x",
        "https://eu.push.test.other.example/x",
        "https://eu.push.test@other.example/x",
        "https://other.example/.push.test/x",
        "https://other.example\\.push.test/x",
        "https://eu.push.test:8443/x",
    ],
)
def test_only_a_known_push_service_is_taken(phone, settings, endpoint):
    settings.PUSH_HOSTS = ["*.push.test"]
    push.check_device(Device(**phone.subscription | {"endpoint": "https://eu.push.test/x"}))
    with pytest.raises(Refusal, match="push service"):
        push.check_device(Device(**phone.subscription | {"endpoint": endpoint}))


def test_a_browser_belongs_to_whoever_subscribed_it_last(club, phone, client_for):
    client_for(club.roman).post("/notices/push/", phone.subscription)
    assert Device.objects.get().user == club.roman
