from urllib.parse import urlencode, urljoin

import pytest
from bs4 import BeautifulSoup

from campaign.services.orders import current_submission


def words(tag):
    return " ".join(tag.get_text().split())


class Page:
    """A page as somebody with no script uses it: they can send only what its forms offer."""

    def __init__(self, client, url, sent=None):
        reply = client.get(url) if sent is None else client.post(url, sent, follow=True)
        self.client, self.status, self.html = client, reply.status_code, reply.text
        self.url = reply.redirect_chain[-1][0] if getattr(reply, "redirect_chain", ()) else url
        self.soup = BeautifulSoup(self.html, "html.parser")
        self.text = words(self.soup.main)

    @property
    def buttons(self):
        return [words(each) for each in self.soup.select("main button:not([disabled])")]

    def field(self, label, within=None):
        labels = (within or self.soup).select("label")
        found = next(each for each in labels if words(each).startswith(label))
        return found.input or self.soup.find(id=found["for"])

    def press(self, label, typed=None):
        """`typed` goes by label: text, the words of an option, or whether to tick a box."""
        enabled = self.soup.select("main button:not([disabled])")
        matching = [each for each in enabled if words(each).startswith(label)]
        assert matching, f"No {label!r} among {self.buttons}"
        button, form = matching[0], matching[0].find_parent("form")
        answers = {id(self.field(name, form)): value for name, value in (typed or {}).items()}
        sent = {}
        for field in [*form.select("input, select, textarea"), button]:
            value = _value(field, answers.get(id(field)))
            if field.get("name") and value is not None:
                sent.setdefault(field["name"], []).append(value)
        url = urljoin(self.url, form.get("action", ""))
        if form["method"] == "get":
            return Page(self.client, f"{url}?{urlencode(sent, doseq=True)}")
        return Page(self.client, url, sent)


def _value(field, answer):
    if field.name == "select":
        options = field.select("option")
        if answer is None:
            return (field.select_one("[selected]") or options[0])["value"]
        return next(each["value"] for each in options if words(each).startswith(answer))
    if field.get("type") == "checkbox":
        return field["value"] if (field.has_attr("checked") if answer is None else answer) else None
    return field.get("value", "") if answer is None else answer


@pytest.fixture
def read(club, client_for):
    """read(user, "realm/") is that page of the club's campaign."""
    return lambda user, path="": Page(client_for(user), club.campaign.get_absolute_url() + path)


@pytest.fixture
def saved(club):
    """The orders that a side has saved for this turn."""

    def saved(side="rome"):
        submission = current_submission(club.campaign.sides.get(key=side), club.fresh().turn)
        return list(submission.orders) if submission else None

    return saved
