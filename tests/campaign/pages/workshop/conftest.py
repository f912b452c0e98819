from dataclasses import dataclass
from html.parser import HTMLParser

import pytest
from django.test import Client

from campaign.accounts.models import User
from campaign.services import scenarios as services
from tests.campaign.scenarios import examples


class FormValues(HTMLParser):
    """What a browser would send for a page's forms, if nothing in them were touched."""

    def __init__(self, html):
        super().__init__()
        self.values, self.select, self.textarea = {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name = given.get("name")
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.values[name] = given.get("value", "on" if "checked" in given else "")
        elif tag == "select":
            self.select = name
        elif tag == "option" and (self.select not in self.values or "selected" in given):
            self.values[self.select] = given["value"]
        elif tag == "textarea":
            self.textarea = name

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] = data.removeprefix("\n").replace("\n", "\r\n")
        self.textarea = None


@dataclass
class Author:
    user: User
    client: Client
    ref: str

    @property
    def stored(self):
        return services.scenario_by_ref(self.user, self.ref)

    def url(self, page):
        return f"/scenarios/{self.ref}/{page}/"

    def shown(self, page):
        return FormValues(self.client.get(self.url(page)).text).values

    def submit(self, page, **changes):
        """Opens a form, changes some of it and sends it."""
        return self.client.post(self.url(page), self.shown(page) | changes)


@pytest.fixture
def author(person, client_for):
    """The author of the three-place scenario."""
    user = person("author")
    return Author(user, client_for(user), services.create(user, examples.scenario()))
