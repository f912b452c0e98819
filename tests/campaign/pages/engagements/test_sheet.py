import segno

from rules.campaign.orders import OnArrival


def test_the_sheet_has_both_armies_and_a_box_for_every_base(club, url, client_for):
    sheet = client_for(club.etruscan).get(f"{url}sheet/").text
    assert "Reg Bd(O)" in sheet
    assert "Reg Sp(O)" in sheet
    assert sheet.count("<i></i>") == (1 + 24) + (1 + 16)
    assert "Veii has no walls" in sheet


def test_the_qr_code_leads_to_the_logger(club, table, url, client_for):
    code = segno.make(f"http://testserver{table.get_absolute_url()}", error="m", micro=False)
    modules = code.svg_inline().split(' d="')[1].split('"')[0]
    assert modules in client_for(club.roman).get(f"{url}sheet/").text


def test_an_assaults_sheet_has_the_fortress_and_the_besiegers_breaking_point(club, client_for):
    club.lay_siege(OnArrival.ASSAULT)
    sheet = client_for(club.roman).get(f"{club.engagement.get_absolute_url()}sheet/").text
    assert "Plan of the fortress" in sheet
    assert "lost 0 of 25, and give up on losing 9 more" in sheet


def test_both_players_get_the_same_sheet(club, url, client_for):
    roman, etruscan = (
        client_for(user).get(f"{url}sheet/").text.split("<main")[1]
        for user in (club.roman, club.etruscan)
    )
    assert roman == etruscan


def test_only_the_players_and_the_umpire_can_see_the_sheet(club, url, client_for):
    people = (club.umpire, club.samnite, club.spare, club.organiser, None)
    replies = [client_for(user).get(f"{url}sheet/").status_code for user in people]
    assert replies == [200, 403, 403, 403, 302]
