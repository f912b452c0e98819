"""The headings and words that map files use, whether as columns or as a feature's properties."""

from collections.abc import Mapping

from games.files.tables import Columns
from games.files.text import fold
from rules.campaign.map import RouteKind
from rules.siege.fortress import PRESETS

PLACE_COLUMNS: Columns = {
    "name": ["label", "title", "place", "place name", "town", "city", "site", "settlement", "burg"],
    "lon": ["longitude", "x", "lng", "long", "reprLong", "lon dd", "xcoord", "point x"],
    "lat": ["latitude", "y", "reprLat", "lat dd", "ycoord", "point y"],
    "id": ["key", "place id", "node id", "code", "pleiades id"],
    "owner": ["side"],
    "income": [],
    "rank": [],
    "port": ["harbour", "harbor"],
    "fortress": ["fort", "fortified", "walls"],
}
ROUTE_COLUMNS: Columns = {
    "from": ["a", "source", "start", "origin", "from id", "a name"],
    "to": ["b", "target", "end", "destination", "to id", "b name"],
    "kind": ["type", "mode"],
    "cost": ["march points", "points"],
    "days": ["days a to b", "travel days"],
    "days back": ["days b to a"],
    "km": ["kilometres", "kilometers", "distance km", "length km", "distance", "length"],
    "miles": ["distance miles", "length miles", "distance mi", "length mi"],
}
COLUMNS = {"places": PLACE_COLUMNS, "routes": {**ROUTE_COLUMNS, "name": []}}
SHAPE_COLUMN: Columns = {"WKT": ["geometry", "geom", "the geom", "wkt geom"]}
# What map tools add for their own use, which nobody needs telling was passed over.
TOOLS_OWN = ("fid", "ogcfid", "objectid", "tessellate", "extrude", "visibility", "gxmedialinks")

_KIND_WORDS = {
    RouteKind.ROAD: "road land highway overland",
    RouteKind.TRACK: "track path trail pass desert",
    RouteKind.RIVER: "river upstream downstream fastup fastdown canal",
    RouteKind.SEA: "sea coast coastal slowcoast opensea overseas slowover ferry ship",
}
KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}

_YES, _NO = ("yes", "y", "true", "1", "x"), ("", "no", "n", "false", "0", "none")
FLAGS: Mapping[str, bool] = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
FORTRESSES: Mapping[str, str | None] = {
    **{word: "walled-town" if yes else None for word, yes in FLAGS.items()},
    **{fold(preset): preset for preset in PRESETS},
}
