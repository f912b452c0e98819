import re
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone
from django.utils.http import http_date

from campaign.delivery import webhooks
from campaign.models import Channel, Delivery
from campaign.services import channels, copies
from campaign.services.notices import Kind, announce, tell
from rules.reasons import Refusal
from tests.campaign.delivery.servers import chat_server

SHOUT = "@everyone @here <!channel> <@&42> <@U1> [map](x) <x|map> & *so*\n# on"


def news(club, *texts):
    for text in texts or ["News."]:
        announce(club.campaign, Kind.TURN, text)


def page(club):
    return reverse("campaign:organise-channel", args=[club.campaign.slug])


def test_the_channel_follows_a_battle_from_the_march_to_the_result(club, discord, flush):
    club.give_battle()
    for player in (club.roman, club.etruscan):
        club.report(player, club.roman_victory())
    club.attend()
    flush()
    assert [each.split(": ", 1)[1].split(".")[0] for each in discord.said] == [
        "To be fought: the Battle of Veii, Rome against Etruria",
        "The armies have moved in turn 1",
        "The Battle of Veii is over",
        "Turn 1 is resolved",
    ]
    assert "Rome beat Etruria" in discord.said[2]
    assert set(discord.requests) == {"/api/v10/webhooks/123/secret-key?wait=true"}


def test_only_the_kinds_that_the_organiser_chose_are_posted(club, chat, link, flush):
    link(chat.slack, [Kind.RULING])
    news(club)
    announce(club.campaign, Kind.RULING, "A ruling.")
    flush()
    assert chat.said == ["A small war: A ruling.\nhttp://127.0.0.1:8000/campaigns/a-small-war/"]


def test_a_private_notice_is_not_posted_even_if_it_is_queued_by_mistake(club, discord, flush):
    tell(club.campaign, club.campaign.members.all(), Kind.RULING, "A secret.")
    assert not Delivery.objects.exists()
    Channel.objects.get().deliveries.create(notice=club.campaign.notices.first())
    flush()
    assert discord.requests == []


def test_discord_is_given_no_mention_and_no_markup(club, discord, flush):
    news(club, SHOUT)
    flush()
    (post,) = discord.posts
    assert post["allowed_mentions"] == {"parse": []}
    assert post["content"].splitlines()[0].replace("@\u200b", "(at)") == (
        r"**A small war**: (at)everyone (at)here \<!channel\> \<(at)&42\> \<(at)U1\> "
        r"\[map\](x) \<x\|map\> & \*so\* # on"
    )


def test_slack_is_given_no_mention_and_no_markup(club, chat, link, flush):
    link(chat.slack)
    club.campaign.name = "<!everyone>"
    club.campaign.save()
    news(club, SHOUT)
    flush()
    (post,) = chat.posts
    assert (post["mrkdwn"], post["link_names"]) == (False, False)
    assert post["text"].splitlines()[0].replace("@\u200b", "(at)") == (
        "&lt;!everyone&gt;: (at)everyone (at)here &lt;!channel&gt; &lt;(at)&amp;42&gt; "
        "&lt;(at)U1&gt; [map](x) &lt;x|map&gt; &amp; *so* # on"
    )


def test_the_longest_notice_fits_in_a_discord_post(club, discord, flush):
    club.campaign.name = "*" * 100
    club.campaign.save()
    news(club, "*@" * 5000)
    flush()
    assert len(discord.said[0]) <= 2000


@pytest.mark.parametrize(
    "address",
    [
        "{other}/services/T1/B2/key",
        "{allowed}@{other_host}/services/T1/B2/key",
        "{other}\\@{allowed_host}/services/T1/B2/key",
        "{other}/services/x#{allowed}/services/T1",
        "{other}/{allowed}/services/T1/B2/key",
        "https://{allowed_host}/services/T1/B2/key",
        "{allowed}/channels/1/2",
        "{allowed}/services/../admin",
        "{allowed}/api/webhooks/1/key/slack",
        "{allowed}/services/T1/key\r\nHost: {other_host}",
        "{allowed_host}/services/T1/B2/key",
        "",
    ],
)
def test_only_a_webhook_on_an_allowed_host_is_accepted(chat, address):
    with chat_server() as other:
        origins = {"allowed": chat.origin, "other": other.origin}
        hosts = {f"{name}_host": each.removeprefix("http://") for name, each in origins.items()}
        with pytest.raises(Refusal):
            webhooks.Webhook.at(address.format(**origins, **hosts))


def test_a_bare_host_allows_https_on_that_host_alone(settings):
    settings.CHANNEL_HOSTS = [" Chat.Example/", ""]
    assert webhooks.allowed_origins() == ["https://chat.example"]


def test_an_address_is_read_as_people_paste_it(chat):
    pasted = f" {chat.discord.replace('http', 'HTTP')}/\n"
    assert webhooks.Webhook.at(pasted) == webhooks.Webhook(webhooks.Service.DISCORD, chat.discord)


@pytest.mark.parametrize("host", ["ptb.discord.com", "canary.discord.com", "ptb.discordapp.com"])
def test_an_address_from_a_test_build_of_discord_is_the_ordinary_one(settings, host):
    settings.CHANNEL_HOSTS = ["discord.com", "discordapp.com"]
    webhook = webhooks.Webhook.at(f"https://{host}/api/webhooks/1/key")  # read, and never called
    assert webhook.url == f"https://{host.partition('.')[2]}/api/webhooks/1/key"


@pytest.mark.parametrize("query", ["thread_id=7", "thread_id=7&wait=false"])
def test_discord_is_asked_in_its_present_version_to_confirm_a_post(club, chat, link, flush, query):
    link(f"{chat.origin}/api/v6/webhooks/123/key?{query}")
    news(club)
    flush()
    assert chat.requests == ["/api/v10/webhooks/123/key?thread_id=7&wait=true"]
    assert re.fullmatch(r"DiscordBot \(http\S+, [\d.]+\)", chat.agent)


def test_a_forum_channel_is_explained_to_the_organiser(club, discord, flush, client_for):
    discord.answers = [(400, {}, b'{"message": "Webhooks posted to forum...", "code": 220001}')]
    news(club)
    flush()
    assert Channel.objects.get().stopped
    assert "?thread_id=" in club.told(club.organiser, Kind.CHANNEL)[0]
    assert "forum" in client_for(club.organiser).get(page(club)).text


def test_a_host_that_the_operator_withdraws_gets_nothing_more(club, discord, flush, settings):
    settings.CHANNEL_HOSTS = []
    news(club)
    flush()
    assert discord.requests == []
    assert "has not allowed" in club.told(club.organiser, Kind.CHANNEL)[0]


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_never_followed(club, discord, flush, status):
    with chat_server() as elsewhere:
        discord.answers = [(status, {"Location": elsewhere.discord})]
        news(club)
        flush()
    assert elsewhere.requests == []
    assert "never followed" in Channel.objects.get().error


@pytest.mark.parametrize(
    ("status", "header", "seconds"),
    [
        (429, "90", 90),
        (429, "7.5", 7.5),
        (429, "a date", 300),
        (429, "soon", 60),
        (429, "-5", 60),
        (429, "9" * 400, 24 * 3600),
        (503, "600", 600),
    ],
    ids=lambda value: str(value)[:8],
)
def test_the_whole_channel_waits_as_long_as_it_is_asked(
    club, discord, deliver, flush, status, header, seconds
):
    deliver(seconds=2)
    if header == "a date":
        header = http_date(timezone.now().timestamp() + seconds)
    discord.answers = [(status, {"Retry-After": header})]
    news(club, "First.")
    deliver()
    news(club, "Second.")
    deliver(seconds=seconds - 0.5)
    assert len(discord.requests) == 1
    deliver(seconds=0.5)
    assert len(discord.posts) == 1
    flush()
    assert ["First." in discord.said[0], "Second." in discord.said[1]] == [True, True]


def test_the_test_button_does_not_cut_short_a_wait_that_was_asked_for(club, discord, deliver):
    discord.answers = [(429, {"Retry-After": "90"})]
    news(club)
    deliver(seconds=2)
    channels.send_test(club.campaign, club.organiser)
    deliver(seconds=60)
    assert len(discord.requests) == 1


def test_posts_are_paced_and_a_spent_allowance_is_waited_out(club, discord, deliver):
    discord.answers = [(204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "20.0"})]
    news(club, "One.", "Two.", "Three.")
    counts = []
    for seconds in (2, 19, 1, 1, 1):
        deliver(seconds=seconds)
        counts.append(len(discord.posts))
    assert counts == [1, 1, 2, 2, 3]


def test_retries_slow_down_and_the_organiser_is_told_once(club, discord, deliver, clock):
    discord.answers = [(500, {})] * 9
    news(club)
    deliver(seconds=2)
    waits = []
    while Delivery.objects.exists():
        waits.append((Channel.objects.get().waits_until - timezone.now()).total_seconds())
        deliver(seconds=waits[-1])
    assert waits == [30, 60, 120, 240, 480, 960, 1920, 3600, 3600]
    assert len(discord.posts) == len(club.told(club.organiser, Kind.CHANNEL)) == 1
    assert club.told(club.roman, Kind.CHANNEL) == []
    assert Channel.objects.get().error == ""


def test_a_service_that_never_answers_is_tried_again(club, discord, deliver, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.05)
    discord.awake.clear()
    news(club)
    deliver(seconds=2)
    assert Channel.objects.get().waits_until == timezone.now() + timedelta(seconds=30)
    assert Delivery.objects.count() == 1


def test_a_post_that_is_rejected_does_not_block_the_next(club, discord, deliver):
    discord.answers = [(400, {})]
    news(club, "One.", "Two.")
    deliver(seconds=2)
    deliver(seconds=30)
    (said,) = discord.said
    assert "Two." in said


def test_a_deleted_webhook_is_left_alone_until_the_organiser_tests_it(
    club, discord, deliver, flush, client_for
):
    discord.answers = [(404, {})]
    news(club)
    deliver(seconds=2)
    deliver(hours=5)
    organiser = client_for(club.organiser)
    assert len(discord.requests) == 1
    assert "Discord answered 404" in organiser.get(page(club)).text
    assert "Failing" in organiser.get(page(club).removesuffix("channel/")).text

    for _ in range(3):
        organiser.post(page(club), {"test": ""})
    flush()
    assert len(discord.posts) == 2  # what was waiting, and one test
    assert "Working." in organiser.get(page(club)).text


def test_a_failing_channel_does_not_hold_up_email(club, discord, mailbox, deliver):
    discord.answers = [(500, {})]
    news(club)
    deliver(seconds=2)
    assert (len(discord.requests), len(mailbox.received)) == (1, 6)


def test_only_the_organiser_has_a_say(club, discord, client_for):
    for form in ({"test": ""}, {"remove": ""}, {"url": discord.slack}):
        assert client_for(club.roman).post(page(club), form).status_code == 403
    assert client_for(club.umpire).get(page(club)).status_code == 403
    with pytest.raises(PermissionDenied):
        channels.set_channel(club.campaign, club.roman, discord.slack, [])


def test_members_are_told_of_a_channel_but_its_key_shows_nowhere(club, discord, client_for):
    assert "linked the campaign to a Discord channel" in club.told(club.roman)[-1]
    assert "secret-key" not in client_for(club.organiser).get(page(club)).text
    export = str(copies.export_campaign(club.campaign, club.umpire))
    assert ("Discord channel" in export, "secret-key" in export) == (True, False)


def test_saving_with_no_address_keeps_the_old_one(club, discord, client_for):
    client_for(club.organiser).post(page(club), {"url": "", "kinds": ["game"]})
    assert Channel.objects.values_list("url", "kinds").get() == (discord.discord, ["game"])


def test_unlinking_drops_what_was_waiting(club, discord, client_for):
    news(club)
    client_for(club.organiser).post(page(club), {"remove": ""})
    assert not Delivery.objects.exists()
