"""The records and the server's answers, against the schemas that are generated from the Rust types."""

import copy
import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from fourfold import _records as records
from fourfold import crab
from jsonschema import Draft202012Validator, ValidationError

HERE = Path(__file__).parent
DESCRIPTION = json.loads((HERE / "../../web/assets/openapi.json").read_text("utf-8"))
SCHEMAS = DESCRIPTION["components"]["schemas"] | json.loads((HERE / "match-schemas.json").read_text("utf-8"))


@dataclass
class Source:
    """The schema that a record is read from, and the fields in which the two differ on purpose."""

    schema: str
    added: str = ""
    left_out: str = ""
    # The JSON may lack these, but the record always has a value.
    filled_in: str = ""
    narrowed: str = ""


SOURCES = {
    records.Analysis: Source("Analysis", added="verdict", left_out="assumed_turn", filled_in="size connect"),
    records.Planning: Source("Planning", added="verdict", left_out="assumed_turn", filled_in="size connect"),
    records.Plan: Source("Plan"),
    records.PlanMark: Source("PlanMark"),
    records.Cell: Source("Mark"),
    records.Alternative: Source("Alternative"),
    records.Explanation: Source(
        "Explanation",
        left_out="assumed_turn status winning_cells exact plies_left columns source bounds column_bounds best_guess "
        "estimate column_estimates",
        filled_in="size connect",
    ),
    records.Puzzle: Source("Puzzle", added="hints seed", filled_in="size connect"),
    records.Accuracy: Source("Accuracy"),
    records.ReviewedMove: Source("ReviewedMove"),
    records.Review: Source("Review", filled_in="size connect"),
    records.Leak: Source("Leak", filled_in="size connect"),
    records.PositionReview: Source("PositionReview"),
    records.Lesson: Source("Lesson"),
    records.Study: Source("Study"),
    records.Contestant: Source("EngineSummary", added="answers", filled_in="guesses"),
    records.Rating: Source("Rating", added="name answers", filled_in="size connect guesses"),
    records.Rung: Source("RungSummary"),
    records.Forfeit: Source("ForfeitSummary"),
    # Only games of Connect Crab are cut short or drawn by repetition.
    records.Game: Source("GameSummary", narrowed="ending"),
    records.Match: Source("MatchSummary", added="size connect variant", left_out="cut_short", filled_in="list"),
    records.PolicyGrade: Source(
        "Accuracy",
        added="positions illegal by_ply errors best_interval kept_interval critical_kept_interval best_probability "
        "kept_probability value_error outcome_share outcome_interval grading_set answers",
        left_out="moves best good mistakes blunders",
    ),
    crab.Analysis: Source("CrabAnalysis", added="verdict"),
}
SCALARS = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null"}


def hint_choices(hint):
    """The members of a union, with one `Literal` for each constant."""
    if get_origin(hint) in (Union, UnionType):
        return [choice for member in get_args(hint) for choice in hint_choices(member)]
    return [Literal[value] for value in get_args(hint)] if get_origin(hint) is Literal else [hint]


def schema_choices(schema):
    """Likewise for a schema, with its references followed."""
    if "$ref" in schema:
        return schema_choices(SCHEMAS[schema["$ref"].split("/")[-1]])
    if "anyOf" in schema:
        return [choice for member in schema["anyOf"] for choice in schema_choices(member)]
    if "enum" in schema:
        return [{"const": value} for value in schema["enum"]]
    return [schema | {"type": kind} for kind in schema["type"]] if isinstance(schema.get("type"), list) else [schema]


def is_same_type(hint, schema):
    hints, schemas = hint_choices(hint), schema_choices(schema)
    return len(hints) == len(schemas) and all(any(is_same_choice(one, other) for one in hints) for other in schemas)


def is_same_choice(hint, schema):
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return schema.get("const") == arguments[0]
    if origin in (list, Sequence, tuple):
        has_length = origin is not tuple or schema.get("minItems") == schema.get("maxItems") == len(arguments)
        return "items" in schema and has_length and all(is_same_type(item, schema["items"]) for item in arguments)
    if origin is dict and "properties" in schema:
        (key, value), fields = arguments, schema["properties"]
        has_keys = key is str or is_same_type(key, {"enum": list(fields)})
        return has_keys and (value is Any or all(is_same_type(value, field) for field in fields.values()))
    if hint in SOURCES:
        return schema == SCHEMAS[SOURCES[hint].schema]
    return hint in SCALARS and SCALARS[hint] == schema.get("type")


def differences(hints, schema, source):
    """The names of the fields in which a record with these type hints differs from its schema."""
    fields = schema["properties"]
    expected = set(fields) - set(source.left_out.split()) | set(source.added.split())
    different = expected ^ set(hints)
    for name in set(hints) & set(fields) - set(source.narrowed.split()):
        field = fields[name]
        if name not in schema["required"] and name not in source.filled_in.split():
            field = {"anyOf": [field, {"type": "null"}]}
        if not is_same_type(hints[name], field):
            different.add(name)
    return different


def test_every_record_has_a_source():
    assert {*records.Record.__subclasses__(), *records.Analysis.__subclasses__()} == {*SOURCES, records.Answers}


@pytest.mark.parametrize("record", SOURCES)
def test_a_record_has_the_fields_of_its_schema(record):
    source = SOURCES[record]
    assert differences(get_type_hints(record), SCHEMAS[source.schema], source) == set()


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("unknown", int),
        ("moves", int),
        ("moves", str | None),
        ("score", int),
        ("line", str),
        ("columns", list[int] | None),
        ("source", Literal["book"]),
        ("winning_cells", list[tuple[int, int, int]]),
    ],
)
def test_a_wrong_field_is_noticed(name, hint):
    hints = get_type_hints(records.Analysis) | {name: hint}
    assert differences(hints, SCHEMAS["Analysis"], SOURCES[records.Analysis]) == {name}


def test_a_missing_field_is_noticed():
    hints = get_type_hints(records.Analysis)
    del hints["best"]
    assert differences(hints, SCHEMAS["Analysis"], SOURCES[records.Analysis]) == {"best"}


@pytest.fixture(scope="module")
def server():
    command = [sys.executable, "-m", "fourfold", "serve", "--port", "0", "--no-book"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip().removesuffix("/")
        finally:
            process.terminate()


def get(url, body=None):
    try:
        response = build_opener(ProxyHandler({})).open(url, body)
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, json.load(response)


def forbid_other_fields(part):
    if isinstance(part, dict):
        if "properties" in part:
            part["additionalProperties"] = False
        for inner in part.values():
            forbid_other_fields(inner)


def validate(path, status, answer):
    """Stricter than the description, which lets answers gain fields."""
    components = copy.deepcopy(DESCRIPTION["components"])
    forbid_other_fields(components["schemas"])
    [operation] = DESCRIPTION["paths"][path].values()
    response = operation["responses"][str(status)]
    if "$ref" in response:
        response = components["responses"][response["$ref"].split("/")[-1]]
    schema = response["content"]["application/json"]["schema"]
    Draft202012Validator(schema | {"components": components}).validate(answer)


@pytest.mark.parametrize(
    ("link", "status"),
    [
        ("/api/connect4/analyze?moves=4453", 200),
        ("/api/connect4/analyze?moves=1212121&line=true", 200),
        ("/api/connect4/analyze?moves=jjk&size=12x9", 200),
        ("/api/connect4/analyze?moves=1212121&connect=5", 200),
        ("/api/connect4/analyze?moves=2233445&size=five-in-a-row", 200),
        ("/api/connect4/analyze?moves=..RY...", 200),
        ("/api/connect4/analyze?moves=4444444", 400),
        ("/api/connect4/review?moves=11223344", 400),
        ("/api/connect4/review?moves=1122337", 200),
        ("/api/connect4/review?moves=1122&size=4x4", 200),
        ("/api/connect4/explain?moves=445&move=5", 200),
        ("/api/connect4/explain?moves=1122&size=4x4", 200),
        ("/api/connect4/explain?moves=132&size=4x4&connect=3", 200),
        ("/api/connect4/explain?moves=112233", 200),
        ("/api/connect4/explain?moves=554665544224426233&move=1&time_limit=10s", 200),
        ("/api/connect4/plan?moves=554665544224426233&time_limit=10s", 200),
        ("/api/connect4/plan?moves=4453", 200),
        ("/api/connect4/review?moves=1122337&size=8x4", 200),
        ("/api/connect4/puzzle?size=5x4&win_in=2&seed=1&time_limit=10s", 200),
        ("/api/connect4/review?moves=2213&size=4x4&time_limit=10s", 200),
        ("/api/connect4/move?moves=4453", 200),
        ("/api/connect4/move?size=9x7", 200),
        ("/api/connect4/rate?engine=greedy&games=8&time_limit=10s", 200),
        ("/api/connect4/rate?engine=greedy", 503),
        ("/api/crab/analyze?all=true", 200),
        ("/solve?pos=1122&size=4x4", 503),
        ("/solve?pos=21113141657234567765432765432234567765432", 200),
        ("/solve?pos=4453", 503),
    ],
)
def test_an_answer_fits_its_schema(server, link, status):
    # With no book and no time, nothing is proven about an early position.
    found, answer = get(server + link + ("" if "time_limit" in link else "&time_limit=0s"))
    assert found == status, answer
    validate(link.split("?")[0], status, answer)


@pytest.mark.parametrize(
    ("link", "body", "status"),
    [
        ("/api/connect4/learn?passed=-", "", 200),
        ("/api/connect4/learn?lesson=800", "", 200),
        ("/api/connect4/learn", "notes", 400),
        ("/api/connect4/review-by-position?size=5x4", "1122334\n112234\n9", 200),
    ],
)
def test_the_answer_to_a_body_fits_its_schema(server, link, body, status):
    found, answer = get(server + link, body.encode())
    assert found == status, answer
    validate(link.split("?")[0], status, answer)


@pytest.mark.parametrize("change", [{"unknown": 1}, {"column": "4"}, {"size": None}, {"status": "lost"}])
def test_a_wrong_answer_is_noticed(change):
    answer = {"column": 4, "status": "playing", "winning_cells": []}
    validate("/api/connect4/move", 200, answer)
    with pytest.raises(ValidationError):
        validate("/api/connect4/move", 200, answer | change)
