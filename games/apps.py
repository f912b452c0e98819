from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Each kind of game is an installed app, whose `kind.py` registers it."""
        autodiscover_modules("kind")
