"""The rules that a score can be kept by: those that come with the site, and the club's own."""

import json
from dataclasses import replace
from itertools import count
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.text import slugify

from games import codec
from games.errors import Stale
from games.files.documents import NotJson, read_json
from games.files.text import decode, quoted
from games.models import ClubProfile
from rules.reasons import Refusal
from rules.score.profile import Profile
from rules.score.shipped import PROFILES
from rules.score.soundness import check_profile

FORMAT, VERSION = "praetorium-profile", 1
MOST_KEPT = 100
_LONGEST_FILE = 50_000


def all_profiles() -> dict[str, Profile]:
    stored = ClubProfile.objects.values_list("key", "profile_json")
    return PROFILES | {key: codec.from_json(Profile, text) for key, text in stored}


def profile_choices() -> list[tuple[str, str]]:
    return [(key, profile.name) for key, profile in all_profiles().items()]


def may_change(user: Any, row: ClubProfile | None) -> bool:
    return bool(row and user.is_authenticated and (user.is_superuser or row.author_id == user.pk))


@transaction.atomic
def add_profile(user: Any, profile: Profile) -> Profile:
    """One that the club already has, exactly, is not added again: a double tap acts once."""
    known = all_profiles()
    for each in known.values():
        if replace(profile, key=each.key) == each:
            return each
    if len(known) - len(PROFILES) >= MOST_KEPT:
        raise Refusal(f"A site keeps {MOST_KEPT} sets of rules. Delete one first.")
    stem = slugify(profile.name)[:30].strip("-").replace("_", "-") or "rules"
    keys = (f"{stem}-{number}" for number in count(1))
    profile = replace(profile, key=next(key for key in keys if key not in known))
    ClubProfile.objects.create(key=profile.key, author=user, profile_json=_checked(profile))
    return profile


@transaction.atomic
def revise_profile(user: Any, profile: Profile, revision: int | None) -> None:
    row = _own(user, profile.key)
    text = _checked(profile)
    if text != row.profile_json:
        if revision != row.revision:
            raise Stale("These rules have been changed since you opened them. Save a copy instead.")
        row.profile_json, row.revision = text, row.revision + 1
        row.save()


@transaction.atomic
def delete_profile(user: Any, key: str) -> None:
    _own(user, key).delete()


def _own(user: Any, key: str) -> ClubProfile:
    row = ClubProfile.objects.select_for_update().filter(key=key).first()
    if row is None or not may_change(user, row):
        raise PermissionDenied("Only whoever added these rules can change them.")
    return row


def _checked(profile: Profile) -> str:
    check_profile(profile)
    others = (each for key, each in all_profiles().items() if key != profile.key)
    if any(each.name.casefold() == profile.name.casefold() for each in others):
        raise Refusal(f"There are rules called {quoted(profile.name)} already.", field="name")
    return codec.to_json(Profile, profile)


def write_profile(profile: Profile) -> bytes:
    document = {"format": FORMAT, "version": VERSION, **codec.dump(Profile, profile)}
    return json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"


def read_profile(data: bytes) -> Profile:
    if len(data) > _LONGEST_FILE:
        raise Refusal(f"A file of rules has {_LONGEST_FILE:,} bytes at most.")
    try:
        document = read_json(decode(data).encode())
    except NotJson as error:
        raise Refusal(f"This is not a file of rules: {error.reason}.") from error
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise Refusal("This is not a file of rules that was downloaded from Praetorium.")
    if document.pop("version", None) != VERSION:
        raise Refusal("These rules were saved by a newer version of Praetorium.")
    return profile_from(document)


def profile_from(document: Any) -> Profile:
    """A misspelt setting is refused, for it would silently take its default."""
    for name in document if isinstance(document, dict) else ():
        if name not in Profile.__dataclass_fields__:
            raise Refusal(f"The rules have no setting called {quoted(name)}.")
    profile: Profile = codec.parse(Profile, document, strict=False)
    check_profile(profile)
    return profile
