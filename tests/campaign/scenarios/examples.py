"""Small scenarios and maps, made up for the tests."""

import io
import random

from PIL import Image, ImageDraw

from campaign.scenarios.files import from_document


def army(key, side, place):
    units = [{"class": "Reg Cv(O)", "role": "cinc"}, {"count": 8, "class": "Bd"}]
    return {"key": key, "name": key.title(), "side": side, "place": place, "units": units}


def document(**changes):
    """Three places in a row, with a side and an army at each end."""
    return {
        "format": "praetorium-scenario",
        "version": 1,
        "title": "The ford",
        "settings": {"last_turn": 2},
        "sides": [
            {"key": "red", "name": "Red", "colour": "red", "emblem": "eagle", "capital": "west"},
            {"key": "blue", "name": "Blue", "colour": "blue", "emblem": "boar", "capital": "east"},
        ],
        "armies": [army("first", "red", "west"), army("second", "blue", "east")],
        "places": [
            {"key": "west", "name": "West", "lon": 1, "lat": 47, "owner": "red"},
            {"key": "ford", "name": "Ford", "lon": 2, "lat": 47},
            {"key": "east", "name": "East", "lon": 4, "lat": 47, "owner": "blue"},
        ],
        "routes": [{"from": "west", "to": "ford"}, {"from": "ford", "to": "east", "cost": 2}],
    } | changes


def scenario(**changes):
    return from_document(document(**changes))


def island(width=800, height=600):
    picture = Image.new("RGB", (width, height), "lightblue")
    coast = (width * 0.08, height * 0.1, width * 0.92, height * 0.9)
    ImageDraw.Draw(picture).ellipse(coast, fill="wheat", outline="gray")
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def scattered_places(count):
    dice = random.Random(count)
    rows = (f"Town {n},{dice.uniform(0, 30):.4f},{dice.uniform(44, 53):.4f}" for n in range(count))
    return "\n".join(["name,lon,lat", *rows]).encode()
