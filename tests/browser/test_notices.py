from playwright.sync_api import expect

from campaign.services import inbox, outbox
from campaign.services.notices import Kind
from tests.campaign.delivery.conftest import chat, mailbox  # noqa: F401


def test_a_player_reads_their_notices_and_chooses_how_to_get_more(visit, inspect, club, mailbox):  # noqa: F811
    inbox.mark_read(club.etruscan)
    club.give_battle()
    page = visit("/", club.etruscan)
    inspect(page, "notices-bell")
    page.get_by_role("link", name="Notices 3 unread").click()
    expect(page.get_by_role("link", name="You have a game to fight")).to_be_visible()
    inspect(page, "notices-inbox")

    page.get_by_role("link", name="Choices and calendar").click()
    page.get_by_role("radiogroup", name="A turn is resolved").get_by_label("Muted").check()
    page.get_by_label("Time zone").select_option("Australia/Sydney")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Make my calendar address").click()
    feed = page.get_by_label("Your calendar’s address").input_value()
    assert "results for turn 1 are due" in page.request.get(feed).text()
    assert inbox.preferences_of(club.etruscan).ways == {Kind.TURN: "muted"}
    inspect(page, "notices-choices")
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("no longer works")).to_be_visible()
    assert page.request.get(feed).status == 404


def test_an_organiser_links_a_channel_and_watches_the_test_arrive(visit, inspect, club, chat):  # noqa: F811
    page = visit(
        f"{club.campaign.get_absolute_url()}organise/", club.organiser, color_scheme="dark"
    )
    page.get_by_role("link", name="Discord or Slack").click()
    page.get_by_label("Webhook address").fill(f"{chat.origin}/channels/1/2")
    page.get_by_role("button", name="Link and send a test").click()
    expect(page.get_by_text("That is not a webhook’s address")).to_be_visible()
    inspect(page, "channel-new")

    chat.answers = [(404, {})]
    page.get_by_label("Webhook address").fill(chat.discord)
    page.get_by_role("button", name="Link and send a test").click()
    expect(page.get_by_text("Sending 1 post")).to_be_visible()
    outbox.deliver()
    expect(page.get_by_text("Discord answered 404")).to_be_visible()
    inspect(page, "channel-failing")

    page.get_by_role("button", name="Send a test message").click()
    expect(page.get_by_text("Sending 1 post")).to_be_visible()
    outbox.deliver()
    expect(page.get_by_text("Working.")).to_be_visible()
    assert "This is a test." in chat.said[0]
