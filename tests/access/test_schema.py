"""schemathesis makes up requests from the OpenAPI document, and holds the replies to it."""

import json

import pytest
import requests
import schemathesis
from django.test import Client
from drf_spectacular.drainage import GENERATOR_STATS
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from rules.results import Party
from tests.access.effort import EFFORT
from tests.access.table import ROWS

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# The table's name for each of the schema's path parameters.
PARAMETERS = {
    "{token}": "{invitation}",
    "armies/{key}": "armies/{army}",
    "{key}": "{engagement}",
    "{game_id}": "{assault}",
    "{number}": "{account}",
    "{guest_id}": "{seat}",
}
OPERATIONS = [
    (method, row)
    for row in ROWS
    for method in row.allowed
    if row.address.startswith("/api/") and not row.address.endswith(("=json", "/docs/"))
]


@pytest.fixture(scope="module")
def operations(world):
    document = Client().get("/api/v1/schema/", {"format": "json"}).json()
    schema = schemathesis.openapi.from_dict(document)
    schema.config.update(base_url="http://testserver")
    found = {}
    for path, methods in document["paths"].items():
        address = path
        for theirs, ours in PARAMETERS.items():
            address = address.replace(theirs, ours)
        found |= {(method.upper(), address): schema[path][method] for method in methods}
    return found


def real_names(world, game):
    """Made-up keys are all refused at the door, so most are changed for real ones, by field."""
    state, rules = world.club.state, game.game_kind.rules
    units = [unit.key for party in Party for unit in rules.roster(game.setup, party)]
    by_fields = {
        "army into": list(state.armies),
        "place path": list(state.holdings),
        "side to": list(state.sides),
        "unit units first target striker shooter enemy leader": units,
        "member": [world.values["member"]],
        "scenario": [world.values["shared"]],
        "turn": [state.turn],
        "epoch": [0],
        "sequence": [game.sequence],
        "site report command": [1, 2],
    }
    return {field: names for fields, names in by_fields.items() for field in fields.split()}


def grounded(value, names, dice, field=None):
    if isinstance(value, dict):
        return {key: grounded(each, names, dice, key) for key, each in value.items()}
    if isinstance(value, list):
        return [grounded(each, names, dice, field) for each in value]
    fits = field in names and type(value) is type(names[field][0])
    return dice.choice(names[field]) if fits and dice.random() < 0.9 else value


def as_schemathesis_has_it(visit, body):
    request = requests.Request(visit.method, f"http://testserver{visit.path}", data=body).prepare()
    headers = {name.lower(): [value] for name, value in visit.reply.items()}
    return schemathesis.Response(visit.status, headers, visit.reply.content, request, 0, True)


def test_the_schema_describes_every_operation_and_is_made_without_a_warning(operations):
    assert operations.keys() == {(method, row.address) for method, row in OPERATIONS}
    assert not GENERATOR_STATS


@pytest.mark.parametrize(
    ("method", "row"), OPERATIONS, ids=[f"{method} {row.address}" for method, row in OPERATIONS]
)
def test_replies_keep_to_the_schema_whatever_is_sent(world, walker, operations, method, row):
    operation, who = operations[method, row.address], row.insider
    games = [(game, real_names(world, game)) for game in (world.assault, world.friendly)]
    cases = operation.as_strategy()
    if EFFORT > 1 and (operation.body or operation.query):
        cases |= operation.as_strategy(schemathesis.GenerationMode.NEGATIVE)

    def check(case, path, body, who=who):
        visit = walker.visit(who, method, row.address, path=path, body=body)
        assert visit.status < 500, f"{visit} for {path} {body}"
        case.validate_response(as_schemathesis_has_it(visit, body), checks=CHECKS)

    @settings(
        max_examples=4 * EFFORT if operation.body or operation.query else 1,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.sampled_from(games), st.randoms(use_true_random=True))
    def try_made_up_requests(case, table, dice):
        game, names = table
        path = walker.path(row.address, assault=game.pk)
        query = requests.Request("GET", "http://testserver/", params=case.query).prepare().path_url
        sent = grounded(case.body, names, dice) if operation.body else None
        check(case, path + query[1:], json.dumps(sent, default=repr))

    try_made_up_requests()
    # Then the request that works, and its refusals.
    for person in (who, "stranger", "spectator"):
        check(operation.Case(), None, None, person)
