"""What to send with a write, so that a refusal is for who sent it and not for what was sent."""

from datetime import timedelta

from django.utils import timezone


def deed_for(address, world):
    """Found by how the address ends. Most pages check the person before they read the form."""
    campaign, bystander = world.campaign, world.values["member"]
    soon = (timezone.now() + timedelta(days=2)).isoformat()
    stamp = {"turn": campaign.turn, "epoch": campaign.epoch}
    undo = {"action": {"kind": "undo"}, "key": "walk", "sequence": world.assault.sequence}
    guest = {"name": "Another", "party": "attacker"}
    letter = {"text": "Greetings"}
    pages = {
        ("{slug}/", "orders/", "{army}/", "{place}/", "realm/", "politics/"): stamp | {"ready": 1},
        "letters/": letter | {"to": "etruria"},
        "scale/": {"scale": 50},
        "arrange/": {"kind": "object"},
        "{engagement}/date/": {"date1": soon[:16]},
        ("{assault}/date/", "{friendly}/date/"): {"when": soon[:16]},
        "take-side/": {"side": "rome"},
        "holiday/": {"holiday-until": campaign.turn},
        "hand-over/": {"handover-member": bystander},
        "{member}/": {"seat": "umpire"},
        ("accounts/new/", "{account}/"): {"turn": 1, "text": "I saw"},
        "deadline/": {"deadline": soon[:16]},
        "add/": {"username": "spectator"},
        "details/": {"name": "Another name"},
        "organise/delete/": {"confirmation": campaign.name},
        "tap/": undo,
        "story/": {"text": "I saw"},
        "{battle}/result/": {"report": 2, "reason": "I saw"},
        "players/invite/": guest,
        ("players/side/", "players/computer/"): {"party": "attacker"},
    }
    api = {
        "orders/": stamp | {"orders": []},
        "letters/": letter | {"to": None},
        "arrangements/": {"kind": "object"},
        "seat/": {"kind": "leave"},
        "deadline/": {"deadline": soon},
        "pause/": {"paused": True},
        "actions/": undo,
        "withdraw/": {"report": 1},
        "losses/": {"report": 1, "party": "attacker", "losses": {}},
        "decide/": {"report": 1, "reason": "I saw"},
        "date/": {"when": soon},
        "opponent/": {"party": None},
        "guests/": guest,
        ("accounts/", "{account}/"): {"turn": 1, "text": "I saw", "sealed": False},
        "notes/": {"text": "I saw"},
    }
    deeds = api if address.startswith("/api/") else pages
    return next((body for ending, body in deeds.items() if address.endswith(ending)), {})
