from playwright.sync_api import expect

from campaign.accounts.first_account import first_account_path
from campaign.models import Campaign


def make_account(page, username):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill("alea iacta est")
    page.get_by_role("button", name="Make my account").click()


def test_a_new_club_goes_from_the_first_link_to_a_campaign_under_way(visit, inspect):
    organiser = visit(first_account_path())
    inspect(organiser, "first-account")
    make_account(organiser, "secretary")
    inspect(organiser, "home-empty")
    organiser.get_by_role("link", name="New campaign").click()
    organiser.get_by_label("Around our meeting dates").check()
    organiser.get_by_label("Meeting dates", exact=True).fill("3/2")
    organiser.get_by_role("button", name="Create the campaign").click()
    expect(organiser.get_by_text("Name the month")).to_be_visible()
    expect(organiser.get_by_label("Meeting dates", exact=True)).to_have_value("3/2")
    inspect(organiser, "new-campaign")
    organiser.get_by_label("Every week").check()
    organiser.get_by_role("button", name="Create the campaign").click()
    inspect(organiser, "organise-before")

    player = visit(organiser.get_by_label("Invitation to the campaign").last.input_value())
    inspect(player, "join")
    player.get_by_role("link", name="Make an account").click()
    make_account(player, "newcomer")
    player.get_by_role("link", name="Take a side").click()
    inspect(player, "members")
    player.get_by_role("button", name="Play ").first.click()

    organiser.get_by_role("button", name="Start the campaign").click()
    organiser.get_by_role("link", name="Organise").click()
    organiser.get_by_label("Move this deadline to").fill("2099-03-15T12:00")
    organiser.get_by_role("button", name="Move the deadline").click()
    organiser.get_by_role("button", name="Pause the campaign").click()
    expect(organiser.get_by_role("button", name="Resume the campaign")).to_be_visible()
    inspect(organiser, "organise")

    campaign = Campaign.objects.get()
    assert (campaign.paused, campaign.deadline.year) == (True, 2099)
    assert campaign.members.get(user__username="newcomer").side == campaign.sides.first()


def test_the_demo_signs_in_with_one_click(visit, inspect, gaul, settings):
    settings.DEMO = True
    page = visit("/")
    inspect(page, "demo")

    page.get_by_role("button", name="Caesar").click()

    expect(page).to_have_url(f"{page.url.split('/campaigns')[0]}/campaigns/gaul-52/")
    for name, path in [
        ("seat", "/campaigns/gaul-52/members/"),
        ("solo", "/campaigns/solo/"),
        ("account", "/account/"),
        ("not-allowed", "/campaigns/gaul-52/organise/"),
        ("not-found", "/nowhere/"),
    ]:
        page.goto(path)
        inspect(page, name)


def test_the_api_docs_work_under_the_content_policy(visit):
    page = visit("/api/v1/docs/")

    expect(page.get_by_text("/api/v1/campaigns/{slug}/orders/").first).to_be_visible()
