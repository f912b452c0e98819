from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "campaign.site"

    def ready(self) -> None:
        import_module("campaign.site.celery")
