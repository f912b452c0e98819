"""A game's story and its full log, with their notes and photographs."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games import services
from games.access import Access
from games.errors import refusals_on
from games.files.text import read_upload
from games.history import narrative
from games.history.story import story_of
from games.models import Result
from games.services.notes import may_remove
from games.throttles import Notes
from games.views.forms import NoteForm
from games.views.visits import game_page, show, too_many


@game_page
def story(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.game
    form = NoteForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        if Notes.refuses(request):
            return too_many(request)
        with refusals_on(form):
            upload = form.cleaned_data["photograph"]
            photograph = read_upload(upload) if upload else None
            note = services.add_note(game, access.person, form.cleaned_data["text"], photograph)
            return redirect(f"{reverse('games:story', args=[game.pk])}#note-{note.pk}")
    whole_log, notes = "all" in request.GET, game.notes.select_related("user")
    return show(
        request,
        access,
        "story",
        400 if form.errors else 200,
        form=form,
        story=None if whole_log else story_of(game),
        chapters=narrative.chapters(game) if whole_log else [],
        notes=notes,
        armies=game.rosters.items(),
        removable={note.pk for note in notes if may_remove(access, note)},
        result=Result.of(game),
    )


@require_POST
@game_page
def remove_note(request: HttpRequest, access: Access, note_id: int) -> HttpResponse:
    services.remove_note(access.game, access.person, note_id)
    return redirect("games:story", access.game.pk)


@require_safe
@game_page
def photograph(request: HttpRequest, access: Access, note_id: int) -> HttpResponseBase:
    note = get_object_or_404(access.game.notes.exclude(photograph=""), pk=note_id)
    try:
        return FileResponse(note.photograph.open(), content_type="image/webp")
    except FileNotFoundError:
        raise Http404 from None
