import pytest
from django.templatetags.static import static
from django.test import Client

from campaign.site.editions import edition_of


@pytest.mark.parametrize("name", ["static/site.css", "pages/static/play/map.js"])
def test_a_change_to_any_static_file_makes_a_new_edition(tmp_path, name):
    file = tmp_path / name
    file.parent.mkdir(parents=True)
    file.write_text("old")
    before = edition_of([tmp_path])
    (tmp_path / "views.py").write_text("new")
    assert edition_of([tmp_path]) == before
    file.write_text("new")
    assert edition_of([tmp_path]) != before


def test_a_script_is_served_under_this_edition_or_under_none_but_never_as_another(db, settings):
    settings.WHITENOISE_AUTOREFRESH = False
    client = Client()

    def head(edition):
        return client.head(f"/static/{edition}games/logger.js")

    assert static("games/logger.js") == f"/static/{settings.EDITION}/games/logger.js"
    assert head(f"{settings.EDITION}/")["Cache-Control"] == "max-age=2592000, public"
    assert (head("").status_code, head("0123456789ab/").status_code) == (200, 404)
