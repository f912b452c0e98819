"""A site with something behind every address, on the map of tests/campaign/clubs.py.

It is turn 3. Rome won a battle at Veii, and its assault on Clusium is held over, so that orders and
a game are open together. Every name and text is `typed`: a formula, markup, and a word to find.

owner       holds Rome, whose secrets are planted; also has lists, scenarios and a friendly game
ally        holds the Samnites, who are allied to Rome and in none of its games
rival       holds Etruria, and fights both games against Rome
superuser   runs the site, and shares Etruria
bystander   is a member with no seat
organiser   holds no side
umpire      umpires this campaign; other-umpire, only another
spectator   has an account and no part; stranger has neither
guest       has no account, and a link to play for Rome in the assault
"""

import base64
import io
import re
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone
from PIL import Image

from campaign.accounts.models import User
from campaign.accounts.tokens import issue_token
from campaign.delivery.mail import unsubscribe_path
from campaign.models import Army, Channel, Holding, Siege
from campaign.pages.workshop.rule_forms import CHAPTERS
from campaign.services import (
    arrangements,
    campaigns,
    commentaries,
    inbox,
    invitations,
    letters,
    scenarios,
    seats,
)
from campaign.services.umpire import corrections, resolving
from games import services as games
from games.field.historical import BATTLES
from games.forecast import start_forecast
from games.lists.services import create_list
from rules.campaign.corrections import AwardPrestige, ChangeTreasury
from rules.campaign.orders import March, OnArrival, Split
from rules.field.forming import form_battle
from rules.results import Ending, Fate, Party, Result
from tests.access.table import people
from tests.campaign.clubs import Club, small_war
from tests.games.club import play, snapshot

MARKUP = "\"'><x-y>"
TYPED = set()

# Who may read each word, by C16. Any other that is typed is public.
SECRET_WORDS = {
    "order": "owner umpire",
    "reserve-army": "owner umpire",
    "reserve-unit": "owner umpire",
    "briefing": "owner umpire",
    "objective": "owner umpire",
    "recruit": "owner umpire",
    "gift": "owner umpire",
    "sealed-account": "owner umpire",
    "letter-to-umpire": "owner umpire",
    "letter-to-ally": "owner ally umpire",
    "coming-event": "umpire",
    "legions-unit": "table umpire",
    "note": "table umpire",
    "guest": "table umpire",
    "report": "fighters umpire",
    "dispute": "fighters umpire",
    "decision": "fighters umpire",
    "list": "owner",
    "draft-title": "owner",
}
TREASURY = Decimal(86421)


def typed(word):
    TYPED.add(word)
    return f"={MARKUP}[{word}]"


def scenario(name):
    """The small war, with `name` giving each of its texts."""

    def army(key, side, place, count, *more):
        general = {"class": "Reg Cv(O)", "role": "cinc", "name": name(f"{key}-general")}
        troops = {"class": "Reg Bd(O)", "count": count, "name": name(f"{key}-unit")}
        named = {"key": key, "name": name(f"{key}-army"), "units": [general, troops, *more]}
        return named | {"side": side, "place": place}

    plain = small_war().model_dump(mode="json", by_alias=True, exclude_defaults=True)
    sides = [side | {"name": name(side["key"])} for side in plain["sides"]]
    sides[0] |= {
        "briefing": name("briefing"),
        "objectives": [{"text": name("objective"), "places": ["arretium"], "prestige": 3}],
        "recruiting": [{"class": "Reg Ps(O)", "name": name("recruit")}],
    }
    plain["places"][0]["fortress"] = "hill-fort"  # at Rome, so that it can recruit
    picture = io.BytesIO()
    Image.new("RGB", (100, 100), "wheat").save(picture, "WEBP")
    return small_war(
        title=name("campaign"),
        summary=name("summary"),
        introduction=name("introduction"),
        credits=[name("credit")],
        settings={"last_turn": 4},
        sides=sides,
        treaties=[{"sides": ["rome", "samnites"], "relation": "alliance"}],
        places=[
            place | {"name": name(place["key"]), "lon": 10 + 11 * n, "lat": 20 + 50 * (n % 2)}
            for n, place in enumerate(plain["places"])
        ],
        armies=[
            army("legions", "rome", "ostia", 12),
            army(
                "reserve", "rome", "antium", 4, {"class": "Reg Cv(O)", "role": "sub", "command": 2}
            ),
            army("host", "etruria", "veii", 6),
            army("hillmen", "samnites", "samnium", 4),
        ],
        events=[
            {"turn": 2, "text": name("news")},
            {"turn": 4, "text": name("coming-event"), "side": "rome", "money": 5},
        ],
        picture={
            "width": 100,
            "height": 100,
            "data": base64.b64encode(picture.getvalue()).decode(),
        },
    )


class World:
    """`values` fill the addresses in who_may.txt. `secrets` are patterns, and who may see each."""

    def __init__(self):
        self.values = {
            "manual": "player",
            "dead_link": "dead",
            "army": "reserve",
            "side": "rome",
            "place": "ostia",
            "fortress": "clusium",
            "turn": 1,
            "step": 1,
            "report": 1,
            "famous_battle": next(iter(BATTLES)),
            "calculator": "assault",
            "shipped_list": "gauls",
            "profile": "dba",
            "way": "files",
            "chapter": next(iter(CHAPTERS)),
        }
        self._gather()
        self._fight_the_battle()
        self._begin_the_assault()
        self._keep_secrets()
        self._make_things_at_home()
        self._sign_in()

    def _gather(self):
        self.club = club = Club.found(scenario(typed), public=True)
        self.campaign, self.owner = club.campaign, club.roman
        self.users = {
            "owner": club.roman,
            "ally": club.samnite,
            "rival": club.etruscan,
            "bystander": club.spare,
            "organiser": club.organiser,
            "umpire": club.umpire,
            "superuser": User.objects.create(username="root", is_superuser=True, is_staff=True),
            "spectator": User.objects.create(username="spectator"),
            "other-umpire": User.objects.create(username="other-umpire"),
        }
        for role, user in self.users.items():
            user.name, user.email = typed(f"person-{role}"), f"{role}@example.org"
            user.save()
            EmailAddress.objects.create(user=user, email=user.email, primary=True)
        invitations.add_member(self.campaign, club.organiser, self.users["superuser"])
        club.seat(self.users["superuser"], "etruria")
        elsewhere = self.users["other-umpire"]
        other = campaigns.create_campaign(elsewhere, small_war(), name=typed("other-campaign"))
        seats.set_roles(
            other, elsewhere, other.members.get(), side=None, umpire=True, organiser=True
        )

    def _fight_the_battle(self):
        club = self.club
        self.battle = battle = club.give_battle()
        self.values |= {"battle": battle.pk, "fought": club.engagement.key}
        play(battle, self.owner, 3)
        rout = (Fate(unit="host-1", destroyed=1), Fate(unit="host-2", destroyed=6))
        claimed = Result(winner=Party.ATTACKER, ending=Ending.BEATEN, fates=rout)
        games.report(battle, games.Person(self.owner), claimed, reason=typed("report"))
        admitted = replace(claimed, fates=rout[1:])
        games.dispute(battle, games.Person(club.etruscan), admitted, reason=typed("dispute"))
        games.decide(battle, games.Person(club.umpire), typed("decision"), number=1)
        club.attend()

    def _begin_the_assault(self):
        club, rome = self.club, games.Person(self.owner)
        storm = March(army="legions", path=("clusium",), on_arrival=OnArrival.ASSAULT)
        club.order(self.owner, storm)
        club.pass_deadline()
        engagement = club.engagement
        for user in (self.owner, club.etruscan):
            arrangements.arrange(self.campaign, user, engagement.key, "hold-over")
        club.pass_deadline()
        self.assault = assault = club.engagement.table
        play(assault, self.owner, 2)
        games.set_date(assault, timezone.now() + timedelta(days=3))
        self.guest = games.invite_guest(assault, rome, Party.ATTACKER, typed("guest"))
        self.values |= {
            "assault": assault.pk,
            "engagement": engagement.key,
            "engagement_id": engagement.pk,
            "seat": self.guest.pk,
            "note": games.add_note(assault, rome, typed("note"), snapshot()).pk,
            "job": start_forecast(assault, rome).pk,
        }

    def _keep_secrets(self):
        club, campaign, owner = self.club, self.campaign, self.owner
        gift = ChangeTreasury(side="rome", treasury=TREASURY)
        corrections.correct(campaign, club.umpire, [gift], typed("gift"))
        award = AwardPrestige(side="rome", prestige=1, reason=typed("award"))
        corrections.correct(campaign, club.umpire, [award], typed("ruling"))
        club.order(owner, Split(army="reserve", units={"reserve-3": 1}, name=typed("order")))
        letters.send_letter(campaign, owner, "samnites", typed("letter-to-ally"))
        letters.send_letter(campaign, owner, None, typed("letter-to-umpire"))
        Channel.objects.create(campaign=campaign, url="https://chat.invalid/services/hook-key")
        inbox.renew_calendar(owner)

        def account(word, **options):
            text, photograph = typed(word), snapshot()
            return commentaries.write(campaign, owner, 1, text, photograph=photograph, **options).pk

        self.values |= {
            "slug": campaign.slug,
            "campaign_id": campaign.pk,
            "account": account("account"),
            "sealed": account("sealed-account", sealed=True),
            "invitation": invitations.invite(campaign, club.organiser).token,
            "calendar": inbox.preferences_of(owner).calendar_token,
            "unsubscribe": unsubscribe_path(owner).split("/")[-2],
            "member": club.member(club.spare).pk,
            "user_id": club.spare.pk,
            "army_id": Army.objects.get(campaign=campaign, key="reserve").pk,
            "holding_id": Holding.objects.get(campaign=campaign, place="clusium").pk,
            "side_id": campaign.sides.get(key="rome").pk,
            "siege_id": Siege.objects.get(campaign=campaign).pk,
        }
        plain = {f"[{word}]": who for word, who in SECRET_WORDS.items()} | {
            campaign.seed: "nobody",
            self.assault.seed: "nobody",
            self.battle.seed: "nobody",
            issue_token(owner): "nobody",
            "hook-key": "nobody",
            self.guest.key: "owner guest",
            self.values["invitation"]: "organiser",
            self.values["calendar"]: "owner",
            owner.email: "owner superuser",
        }
        self.secrets = {re.escape(text): people(who) for text, who in plain.items()}
        self.secrets[r"(?<![\w.-])86,?421\b"] = people("owner umpire")

    def _make_things_at_home(self):
        owner, units = self.owner, self.club.state.armies["reserve"].units
        own = [replace(unit, name=typed("friendly-unit")) for unit in units]
        theirs = [replace(unit, key=f"other-{unit.key}") for unit in own]
        names = {party: typed(f"friendly-{party}") for party in Party}
        setup = form_battle(
            own, theirs, attacker_name=names[Party.ATTACKER], defender_name=names[Party.DEFENDER]
        )
        self.friendly = games.create_game(
            "field", setup, title=typed("friendly"), names=names, creator=owner
        )
        play(self.friendly, owner, 4)
        self.friendly.entries.filter(number=2).update(override=typed("override"))
        shared = scenario(lambda word: f"={MARKUP}shared {word}")
        draft = shared.model_copy(update={"title": typed("draft-title")})
        self.values |= {
            "friendly": self.friendly.pk,
            "list": create_list(owner, typed("list"), own).pk,
            "draft": scenarios.create(owner, draft),
            "shared": scenarios.create(owner, shared),
        }
        scenarios.share(owner, self.values["shared"], True)

    def _sign_in(self):
        clients = {role: Client() for role in (*self.users, "stranger", "guest")}
        for role, user in self.users.items():
            clients[role].force_login(user)
        clients["guest"].get(self.guest.link)
        self.cookies = {role: client.cookies for role, client in clients.items()}

    def finish(self):
        while not self.club.fresh().finished:
            resolving.resolve_now(self.campaign, self.club.umpire, "Time presses")
