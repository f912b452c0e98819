"""A turn in plain sentences."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.models import Engagement
from campaign.pages.play import past_turns
from campaign.pages.shared.access import Undone, campaign_page, show
from campaign.roles import Roles
from campaign.services.history import report_for
from rules.campaign.events import Happening

_APPENDICES = {
    Happening.SIGHTED: "From the scouts",
    Happening.INCOME: "Money and prestige",
    Happening.TRIBUTE: "Money and prestige",
    Happening.PRESTIGE: "Money and prestige",
}


@require_safe
@campaign_page
def report(request: HttpRequest, roles: Roles, turn: int | None = None) -> HttpResponse:
    view = roles.view()
    latest = past_turns.last_reported(view)
    turn = max(1, latest) if turn is None else turn
    if not 1 <= turn <= view.turn:
        if roles.campaign.records.filter(turn=turn).exists():
            raise Undone(f"The campaign has been rewound to before turn {turn}.")
        raise Http404
    lines = report_for(roles, turn)
    appendices: dict[str, list[str]] = {}
    for line in lines:
        if heading := _APPENDICES.get(line.kind):
            appendices.setdefault(heading, []).append(line.text)
    games = roles.campaign.engagements.filter(turn=turn).exclude(stage=Engagement.Stage.VOID)
    context = {
        "view": view,
        "turn": turn,
        "latest": latest,
        "turns": range(1, latest + 1),
        "story": [line for line in lines if line.kind not in _APPENDICES],
        "appendices": appendices.items(),
        "games": games.select_related("game"),
    }
    return show(request, roles, "campaign/pages/play/report.html", context)
