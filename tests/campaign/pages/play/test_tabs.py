import pytest


def links(page, name):
    return {a.text: a["href"] for a in page.soup.select(f'nav[aria-label="{name}"] a')}


def reachable(read, user, base):
    groups = links(read(user), "Campaign")
    inside = {name: url for name, url in groups.items() if url.startswith(base)}
    lesser = (links(read(user, url.removeprefix(base)), name) for name, url in inside.items())
    return groups, {*groups.values(), *(url for each in lesser for url in each.values())}


@pytest.mark.parametrize(
    ("who", "own"),
    [
        ("roman", "orders realm politics"),
        ("organiser", "organise"),
        ("umpire", "data"),
        ("spare", ""),
    ],
)
def test_five_groups_at_most_lead_to_every_page_that_a_member_may_use(club, read, who, own):
    base = club.campaign.get_absolute_url()
    groups, urls = reachable(read, getattr(club, who), base)

    shared = "games reports standings chronicle rulings briefing members letters"
    assert len(groups) <= 5
    assert {url for url in urls if url.startswith(base)} == {
        base,
        *(f"{base}{path}/" for path in f"{shared} {own}".split()),
    }


def test_a_page_marks_its_group_and_its_own_tab(club, read):
    page = read(club.roman, "armies/legions/")

    assert [a.text for a in page.soup.select("nav [aria-current]")] == ["Your side", "Orders"]
