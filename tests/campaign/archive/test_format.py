"""These fail when a model or a column is added, until an export takes it or leaves it by name."""

from django.apps import apps

from campaign.archive.tables import LEFT_OUT, TABLES
from games.models import Game
from games.services.archive import _COLUMNS as GAME_COLUMNS


def columns(model):
    return {field.name for field in model._meta.get_fields() if field.concrete}


def test_every_campaign_model_is_exported_or_listed_as_left_out():
    named = [*(table.model for table in TABLES), *LEFT_OUT]
    everything = apps.get_app_config("campaign").get_models()
    assert sorted(each.__name__ for each in named) == sorted(each.__name__ for each in everything)


def test_every_column_is_exported_or_listed_as_left_out():
    for table in TABLES:
        named = [*table.columns.split(), *table.left_out.split()]
        assert sorted(named) == sorted(columns(table.model) - {"id", "campaign"}), table.name


def test_every_part_of_a_game_is_exported_but_its_links_and_bookkeeping():
    parts = {each.related_model for each in Game._meta.related_objects}
    assert set(GAME_COLUMNS) == {Game} | {each for each in parts if each._meta.app_label == "games"}
    written_apart = {"user", "photograph"}
    left_out = {"id", "game", "key", "revision", "created_at", "changed_at"}
    left_out |= {"void", "aide"}  # an import takes these from the game's engagement
    for model, exported in GAME_COLUMNS.items():
        assert set(exported.split()) == columns(model) - written_apart - left_out, model
