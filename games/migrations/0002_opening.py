import django.db.models.deletion
from django.db import migrations, models

from games.history.old_openings import opening_json


def store_openings(apps, schema_editor):
    games = apps.get_model("games", "Game").objects.values_list("pk", "kind", "setup_json")
    openings = apps.get_model("games", "Opening").objects
    for game, kind, setup_json in games.iterator(chunk_size=100):
        openings.create(game_id=game, state_json=opening_json(kind, setup_json))


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Opening",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="opening",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("state_json", models.TextField()),
            ],
        ),
        migrations.RunPython(store_openings, migrations.RunPython.noop),
    ]
