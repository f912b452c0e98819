"""A small campaign with its people, and short ways to play it.

rome -- ostia -- veii -- clusium (a fortress) -- arretium
          |                                        |
        antium                                   perusia -- samnium

Every route costs 1 but the last, which costs 4. Rome holds the first column, with `legions` at
Ostia. Etruria holds the rest as far as Perusia, with `host` at Veii and `garrison-clusium`.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Notice
from campaign.scenarios.files import from_document
from campaign.services import campaigns, invitations, orders, seats, sweep
from games import services as games
from rules.campaign.orders import March, OnArrival
from rules.results import Ending, Fate, Party, Result

PLACES = {
    "rome": (12.48, 41.89, "rome"),
    "ostia": (12.29, 41.76, "rome"),
    "antium": (12.63, 41.45, "rome"),
    "veii": (12.39, 42.02, "etruria"),
    "clusium": (11.95, 43.02, "etruria"),
    "arretium": (11.88, 43.46, "etruria"),
    "perusia": (12.39, 43.11, "etruria"),
    "samnium": (14.47, 41.48, "samnites"),
}
ROUTES = "rome-ostia ostia-antium ostia-veii veii-clusium clusium-arretium arretium-perusia"
GENERAL = {"class": "Reg Cv(O)", "role": "cinc", "name": "The general"}


def army(key, side, place, count, troops="Reg Bd(O)"):
    units = [GENERAL, {"class": troops, "count": count}]
    return {"key": key, "name": key.title(), "side": side, "place": place, "units": units}


def small_war(**changes):
    places = [
        {"key": key, "name": key.title(), "lon": lon, "lat": lat, "owner": owner, "income": 5}
        | ({"fortress": "hill-fort"} if key == "clusium" else {})
        for key, (lon, lat, owner) in PLACES.items()
    ]
    routes = [dict(zip(("from", "to"), pair.split("-"), strict=True)) for pair in ROUTES.split()]
    sides = [
        ("rome", "red", "eagle", "rome"),
        ("etruria", "blue", "boar", "perusia"),
        ("samnites", "green", "star", "samnium"),
    ]
    document = {
        "format": "praetorium-scenario",
        "version": 1,
        "title": "A small war",
        "settings": {"last_turn": 6},
        "sides": [
            {"key": key, "name": key.title(), "colour": colour, "emblem": emblem}
            | {"capital": capital, "treasury": 50}
            for key, colour, emblem, capital in sides
        ],
        "armies": [
            army("legions", "rome", "ostia", 24),
            army("host", "etruria", "veii", 16, "Reg Sp(O)"),
            army("hillmen", "samnites", "samnium", 6, "Reg Ax(O)"),
        ],
        "garrisons": {"clusium": [{"class": "Reg Sp(O)", "count": 8}]},
        "places": places,
        "routes": [*routes, {"from": "perusia", "to": "samnium", "cost": 4}],
    }
    return from_document(document | changes)


@dataclass
class Club:
    """`roman`, `etruscan` and `samnite` each hold a side; `spare` is a member with no seat."""

    campaign: Campaign
    organiser: User
    umpire: User
    roman: User
    etruscan: User
    samnite: User
    spare: User

    @classmethod
    def found(cls, scenario=None, *, start=True, **options):
        names = ("organiser", "umpire", "roman", "etruscan", "samnite", "spare")
        people = {name: User.objects.get_or_create(username=name)[0] for name in names}
        organiser = people["organiser"]
        campaign = campaigns.create_campaign(organiser, scenario or small_war(), **options)
        club = cls(campaign, **people)
        for name in names[1:]:
            invitations.add_member(campaign, organiser, people[name])
        club.seat(club.umpire, umpire=True)
        for user, side in zip(club.players, campaign.sides.all(), strict=False):
            club.seat(user, side.key)
        if start:
            campaigns.start(campaign, organiser)
        return club

    @classmethod
    def with_a_host_too_large_for_an_assault(cls):
        legions = army("legions", "rome", "ostia", 60)
        legions["units"].append({"class": "Reg Cv(O)", "count": 20})
        others = [
            army("host", "etruria", "veii", 16, "Reg Sp(O)"),
            army("hillmen", "samnites", "samnium", 6, "Reg Ax(O)"),
        ]
        club = cls.found(small_war(armies=[legions, *others]))
        club.lay_siege(OnArrival.ASSAULT)
        return club

    @property
    def players(self):
        return self.roman, self.etruscan, self.samnite

    @property
    def state(self):
        return store.load(self.fresh())

    def fresh(self):
        self.campaign.refresh_from_db()
        return self.campaign

    def member(self, user):
        return self.campaign.members.get(user=user)

    def seat(self, user, side=None, *, umpire=False):
        member, chosen = self.member(user), side and self.campaign.sides.get(key=side)
        seats.set_roles(
            self.campaign,
            self.organiser,
            member,
            side=chosen,
            umpire=umpire,
            organiser=member.organiser,
        )

    def order(self, user, *given, ready=False):
        return orders.save_orders(self.campaign, user, given, turn=self.fresh().turn, ready=ready)

    def attend(self):
        """What the campaign's Celery task does."""
        campaign = self.fresh()
        sweep.attend(str(campaign.uid), campaign.epoch, campaign.turn, campaign.phase)
        assert self.fresh().failures == 0, "The turn could not be resolved: see the log"

    def reach_deadline(self):
        just_now = timezone.now() - timedelta(milliseconds=1)
        Campaign.objects.filter(pk=self.campaign.pk).update(deadline=just_now)

    def pass_deadline(self):
        self.reach_deadline()
        self.attend()

    def give_battle(self):
        """The legions attack the host at Veii. Returns the game."""
        self.order(self.roman, March(army="legions", path=("veii",)))
        self.pass_deadline()
        return self.engagement.table

    def lay_siege(self, on_arrival=OnArrival.BLOCKADE):
        """The host gets out of the way, and the legions come before Clusium on turn 2."""
        self.order(self.etruscan, March(army="host", path=("clusium", "arretium", "perusia")))
        self.pass_deadline()
        self.order(
            self.roman, March(army="legions", path=("veii", "clusium"), on_arrival=on_arrival)
        )
        self.order(self.etruscan)
        self.pass_deadline()

    @property
    def engagement(self):
        return self.campaign.engagements.open().get()

    def roman_victory(self, destroyed=4):
        """A result for `give_battle`, in which the host loses so many spears."""
        winner = self.engagement.party_of("rome") or Party.ATTACKER
        fates = (Fate(unit="host-2", destroyed=destroyed),)
        return Result(winner=winner, ending=Ending.BEATEN, fates=fates)

    def report(self, user, result):
        return games.report(self.engagement.table, games.Person(user), result)

    def told(self, user, kind=None):
        """The notices that somebody has had, oldest first."""
        notices = Notice.objects.filter(recipients__user=user).order_by("pk")
        return [str(each) for each in (notices.filter(kind=kind) if kind else notices)]
