import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from campaign import store
from campaign.accounts.models import User
from campaign.archive.tables import TABLES
from campaign.models import Army, Campaign, Channel, Preferences
from campaign.services.copies import export_campaign
from campaign.services.history import discrepancies
from campaign.services.umpire.resolving import resolve_now
from games import services as games
from games.models import Note, Seat
from rules.dice import commitment
from rules.reasons import Refusal
from rules.results import Party
from tests.campaign.archive.veterans import before_its_import, document_of, finish, imported


def test_a_finished_campaign_comes_back_the_same(veterans):
    original = finish(veterans).campaign
    document = document_of(original)
    assert [table.name for table in TABLES if not document[table.name]] == ["former_seeds"]
    Campaign.objects.update(slug="the-original")

    copy = imported(document)

    assert before_its_import(document_of(copy)) == document
    assert store.load(copy) == store.load(original)
    assert (copy.seed, discrepancies(copy)) == (original.seed, [])
    first, second = (note.photograph for note in Note.objects.all())
    with first.open(), second.open():
        assert first.name != second.name
        assert first.read() == second.read()


def test_an_export_holds_no_credential_and_no_secret_seed(veterans):
    campaign, table = veterans.campaign, veterans.engagement.table
    User.objects.update(email="somebody@example.org", password="a-password-hash")
    Channel.objects.create(campaign=campaign, url="https://chat.example.org/a-hook")
    Preferences.objects.create(user=veterans.roman, calendar_token="a-calendar-token")
    games.invite_guest(table, games.Person(veterans.roman), Party.ATTACKER, "A guest")
    guest = Seat.objects.exclude(key="").get()

    text = export_campaign(campaign, veterans.umpire).decode()

    secrets = [campaign.seed, table.seed, campaign.invitations.get().token, guest.key]
    for secret in (*secrets, "example.org", "a-password-hash", "a-calendar-token"):
        assert secret not in text


def test_a_copy_in_mid_campaign_has_new_dice_and_plays_on(veterans, client_for):
    original, table = veterans.campaign, veterans.engagement.table
    copy = imported(document_of(original))

    assert (copy.slug, store.load(copy)) == ("small-war-2", veterans.state)
    assert copy.seed != original.seed
    assert copy.seed_hash == commitment(copy.seed)
    assert copy.former_seeds.get().seed_hash == original.seed_hash
    game = copy.engagements.open().get().table
    assert (game.state, game.agreed_date) == (table.state, table.agreed_date)
    assert game.seed != table.seed
    for user, status in ((veterans.spare, 200), (veterans.samnite, 403)):
        assert client_for(user).get(game.get_absolute_url()).status_code == status
    resolve_now(copy, veterans.umpire, "On we go")
    assert (copy.turn, discrepancies(copy), veterans.fresh().turn) == (3, [], 2)


def test_members_with_accounts_keep_their_roles_and_others_only_their_names(veterans):
    document = document_of(veterans.campaign)
    User.objects.filter(username="roman").update(username="somebody-else")
    User.objects.filter(username="etruscan").update(username="Etruscan")

    copy = imported(document)

    seats = {each.user.username: each.side and each.side.key for each in copy.members.all()}
    assert (seats["Etruscan"], "somebody-else" in seats) == ("etruria", False)
    assert not copy.sides.get(key="rome").holders.exists()
    author = copy.commentaries.get().user
    assert (str(author), author.is_active, author.has_usable_password()) == ("roman", False, False)


def test_an_import_brings_each_member_one_new_notice(veterans):
    copy = imported(document_of(veterans.campaign))
    unread = veterans.roman.inbox.filter(notice__campaign=copy, read=False)
    assert ["has imported" in each.notice.text for each in unread] == [True]


@pytest.mark.parametrize("slug", ["small-war", "new", "two words", "x" * 61])
def test_an_address_that_is_taken_or_malformed_is_refused(club, slug):
    Campaign.objects.update(slug="small-war")
    with pytest.raises(Refusal, match="address"):
        imported(document_of(club.campaign), slug=slug)


class TestPages:
    def test_only_the_umpire_exports_in_mid_campaign_and_everybody_is_told(self, club, client_for):
        data = f"{club.campaign.get_absolute_url()}data/"
        club.spare.is_superuser = True
        club.spare.save()
        for user in (club.roman, club.organiser, club.spare):
            client = client_for(user)
            assert "only an umpire" in client.get(data).text
            assert client.post(f"{data}export/").status_code == 403
            assert client.post(f"{data}verify/").status_code == 403

        response = client_for(club.umpire).post(f"{data}export/")

        assert response["Content-Disposition"] == 'attachment; filename="a-small-war-turn-1.json"'
        assert response.json()["format"] == "praetorium-campaign"
        assert "umpire has exported the campaign" in club.told(club.roman)[-1]

    def test_at_the_end_a_player_exports_all_but_rivals_letters_to_the_umpire(
        self, veterans, client_for
    ):
        export = f"{finish(veterans).campaign.get_absolute_url()}data/export/"
        letters = client_for(veterans.samnite).post(export).json()["letters"]
        assert [each["text"] for each in letters] == ["Yield, or else. Ἄγε δή!"]
        assert len(client_for(veterans.umpire).post(export).json()["letters"]) == 2

    def test_verifying_says_whether_the_rows_match_the_history(self, club, client_for):
        client, verify = client_for(club.umpire), f"{club.campaign.get_absolute_url()}data/verify/"
        assert "matches its history" in client.post(verify, follow=True).text
        Army.objects.filter(key="host").update(place="rome")
        assert "the armies differ" in client.post(verify, follow=True).text

    def test_whoever_imports_a_file_organises_the_copy(self, club, client_for, person):
        file = SimpleUploadedFile("war.json", export_campaign(club.campaign, None))
        response = client_for(person("newcomer")).post(
            "/campaigns/import/", {"file": file, "slug": "again"}
        )
        assert response.url == "/campaigns/again/organise/"
        assert Campaign.objects.get(slug="again").members.get(user__username="newcomer").organiser

    def test_a_file_that_is_not_an_export_comes_back_with_the_cause(self, club, client_for):
        typed = {"file": SimpleUploadedFile("list.txt", b"8 Reg Bd(O)"), "slug": "again"}
        response = client_for(club.roman).post("/campaigns/import/", typed)
        assert response.status_code == 400
        assert "not an exported campaign" in response.text
        assert 'value="again"' in response.text


class TestCommands:
    def test_a_campaign_is_exported_imported_and_verified(self, club, tmp_path, capsys):
        file = tmp_path / "war.json"
        call_command("export_campaign", club.campaign.slug, file)
        call_command("import_campaign", file, slug="again")
        call_command("verify_campaign", "again")
        assert json.loads(file.read_text())["version"] == 1
        assert capsys.readouterr().out.endswith("A small war matches its history.\n")

    def test_verifying_fails_when_a_row_was_changed_behind_the_log(self, club):
        Army.objects.filter(key="host").update(place="rome")
        with pytest.raises(CommandError, match="the armies differ"):
            call_command("verify_campaign", club.campaign.slug)

    def test_a_wrong_name_or_path_gets_a_message(self, club, tmp_path):
        missing = tmp_path / "no-folder" / "war.json"
        with pytest.raises(CommandError, match="There are: a-small-war"):
            call_command("verify_campaign", "nonesuch")
        with pytest.raises(CommandError, match="cannot be written"):
            call_command("export_campaign", club.campaign.slug, missing)
        with pytest.raises(CommandError, match="No such file"):
            call_command("import_campaign", missing)
        assert not any("exported" in each for each in club.told(club.roman))
