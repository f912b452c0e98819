"""What every page of the workshop needs: the scenario in hand, and who may change it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.accounts.models import User
from campaign.pages.workshop.drawn import digest
from campaign.scenarios.dropped import dropped
from campaign.scenarios.files import from_stored, to_document
from campaign.scenarios.format import Scenario
from campaign.scenarios.opening import still_to_do
from campaign.services import scenarios as services
from games.errors import Stale

View = Callable[..., HttpResponse]


def member(request: HttpRequest) -> User:
    return cast(User, request.user)


def form_status(*forms: BaseForm) -> int:
    return 400 if any(form.errors for form in forms) else 200


def revision(scenario: Scenario) -> str:
    return digest(scenario.model_dump_json())


@dataclass
class OpenScenario:
    request: HttpRequest
    listing: services.Listing
    scenario: Scenario

    @property
    def user(self) -> User:
        return member(self.request)

    @property
    def ref(self) -> str:
        return self.listing.ref

    @property
    def is_mine(self) -> bool:
        return self.listing.author == self.user

    @cached_property
    def to_do(self) -> list[tuple[str, str]]:
        return [(self.url(page), task) for page, task in still_to_do(self.scenario)]

    def url(self, page: str, *arguments: str) -> str:
        return reverse(f"workshop:{page}", args=[self.ref, *arguments])

    def revise(self, edit: Callable[[Scenario], Scenario]) -> Scenario:
        return self._replace(revision(self.scenario), edit(self.scenario))

    def _replace(self, drawn_from: str, new: Scenario) -> Scenario:
        def unless_changed(present: Scenario) -> Scenario:
            if present != new and revision(present) != drawn_from:
                raise Stale("Another page has changed the scenario meanwhile. Try this again.")
            return new

        return services.revise(self.user, self.ref, unless_changed)

    def step(
        self, edit: Callable[[Scenario], Scenario], then: str, why: str, notes: Sequence[str] = ()
    ) -> HttpResponse:
        """A change that may drop other work. If it would, it waits on a page that names that."""
        new, drawn_from = edit(self.scenario), revision(self.scenario)
        if not (lines := dropped(self.scenario, new)):
            return self._take(drawn_from, new, then, notes)
        step = signing.dumps(
            [drawn_from, to_document(new), then, notes], salt=self.ref, compress=True
        )
        return self.render("confirm", "", why=why, dropped=lines, step=step)

    def go_ahead(self, step: str) -> HttpResponse:
        try:
            drawn_from, document, then, notes = signing.loads(step, salt=self.ref)
        except signing.BadSignature:
            raise Stale("That page is out of date, so nothing was changed. Try again.") from None
        return self._take(drawn_from, from_stored(document), then, notes)

    def _take(
        self, drawn_from: str, new: Scenario, then: str, notes: Sequence[str]
    ) -> HttpResponse:
        self._replace(drawn_from, new)
        for note in notes:
            messages.info(self.request, note)
        return redirect(then)

    def go_to(self, page: str, *arguments: str) -> HttpResponse:
        return redirect(self.url(page, *arguments))

    def render(self, template: str, tab: str, **context: Any) -> HttpResponse:
        context |= {"opened": self, "ref": self.ref, "scenario": self.scenario, "tab": tab}
        status = form_status(context["form"]) if "form" in context else 200
        return render(
            self.request, f"campaign/pages/workshop/{template}.html", context, status=status
        )


def for_readers(view: View) -> View:
    """The view takes a `OpenScenario` in place of the request and the ref."""

    @wraps(view)
    def with_opened(request: HttpRequest, ref: str, **arguments: Any) -> HttpResponse:
        try:
            listing, scenario = services.look_up(member(request), ref)
        except services.NoSuchScenario as error:
            raise Http404 from error
        return view(OpenScenario(request, listing, scenario), **arguments)

    return login_required(with_opened)


def for_the_author(view: View) -> View:
    @wraps(view)
    def checked(opened: OpenScenario, **arguments: Any) -> HttpResponse:
        services.require_author(opened.user, opened.listing.author)
        return view(opened, **arguments)

    return for_readers(checked)
