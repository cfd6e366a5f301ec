import json
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pydantic import BaseModel, Field

from saiten.core import Answer, Reply, Request, Tool, ToolCall
from saiten.models.adaptation import adapt
from saiten.models.dialects import DIALECTS, subschemas, unsupported
from saiten.models.shapes import Shapes

OPENAI, ANTHROPIC = DIALECTS["openai"], DIALECTS["anthropic"]


class Bus(BaseModel):
    kind: Literal["bus"]
    line: int = 1


class Walk(BaseModel):
    kind: Literal["walk"]
    line: str | None = "footpath"


class Trip(BaseModel):
    minimum: int = Field(ge=1, le=9, description="Fewest people.")
    legs: list[Bus | Walk] = Field(min_length=2)
    back: Bus | Walk = Field(discriminator="kind", description="The way home.")
    pace: Literal["slow", "fast"] = "slow"


class Tree(BaseModel):
    label: str = ""
    children: list["Tree"]


def restored(value, schema, dialect):
    reply = Reply(Answer(json.dumps(value)))
    return json.loads(Shapes(Request((), schema=schema), dialect).restore(reply).text)


@pytest.mark.parametrize("provider", DIALECTS)
def test_what_is_sent_keeps_the_providers_rules(provider):
    original, dialect = Trip.model_json_schema(), DIALECTS[provider]
    shape = adapt(original, dialect)
    assert shape.strict
    assert original == Trip.model_json_schema()
    assert unsupported(shape.schema, provider) == []
    assert list(shape.schema["properties"]) == ["minimum", "legs", "back", "pace"]
    Draft202012Validator.check_schema(shape.schema)
    for _, node in subschemas(shape.schema):
        assert "$ref" not in node
        if "properties" in node:
            assert node["additionalProperties"] is False
            assert not dialect.all_required or node["required"] == list(node["properties"])


def test_a_bound_that_cannot_be_sent_is_described():
    sent = adapt(Trip.model_json_schema(), ANTHROPIC).schema["properties"]["minimum"]
    assert sent["description"] == "Fewest people. (maximum: 9, minimum: 1)"


def test_only_the_nulls_that_adaptation_allowed_are_removed():
    legs = [{"kind": "bus", "line": None}, {"kind": "walk", "line": None}]
    given = {"minimum": None, "legs": legs, "back": legs[0], "pace": None}
    assert restored(given, Trip.model_json_schema(), OPENAI) == {
        "minimum": None,
        "legs": [{"kind": "bus"}, {"kind": "walk", "line": None}],
        "back": {"kind": "bus"},
    }


def test_tool_arguments_are_restored_too():
    shapes = Shapes(Request((), tools=(Tool("ride", "", Bus.model_json_schema()),)), OPENAI)
    calls = (ToolCall("ride", {"kind": "bus", "line": None}), ToolCall("fly", {"to": None}))
    answer = shapes.restore(Reply(Answer("", calls))).answer
    assert answer.tool_calls == (ToolCall("ride", {"kind": "bus"}), calls[1])


def test_a_root_that_is_no_object_travels_inside_one():
    schema = {"type": "array", "items": {"type": "integer"}}
    assert adapt(schema, OPENAI).schema["properties"] == {"value": schema}
    assert restored({"value": [1, 2]}, schema, OPENAI) == [1, 2]


def test_letter_case_is_put_right_only_where_the_provider_loses_it():
    schema = {"type": "object", "properties": {"pace": {"enum": ["slow", "fast"]}}}
    assert restored({"pace": "Slow"}, schema, ANTHROPIC) == {"pace": "slow"}
    assert restored({"pace": "Slow"}, schema, OPENAI) == {"pace": "Slow"}


def test_recursion_is_kept_where_the_provider_has_it():
    schema = Tree.model_json_schema()
    shape = adapt(schema, OPENAI)
    leaf = {"label": None, "children": []}
    given = {"label": "root", "children": [{"label": None, "children": [leaf]}]}
    Draft202012Validator(shape.schema).validate(given)
    assert shape.restore(given) == {"label": "root", "children": [{"children": [{"children": []}]}]}
    assert not adapt(schema, ANTHROPIC).strict


@pytest.mark.parametrize(
    "field",
    [
        {"type": "object"},
        {"type": "object", "additionalProperties": {"type": "integer"}},
        {"allOf": [{"type": "integer"}, {"minimum": 1}]},
        {"type": "array"},
        {},
        True,
    ],
)
def test_a_schema_that_closing_would_change_is_sent_as_it_is(field):
    schema = {"type": "object", "properties": {"anything": field}}
    shape = adapt(schema, OPENAI)
    assert (shape.strict, shape.schema) == (False, schema)


def test_references_that_double_at_every_level_are_not_inlined():
    levels = {
        str(n): {"type": "object", "properties": {k: {"$ref": f"#/$defs/{n + 1}"} for k in "ab"}}
        for n in range(40)
    }
    schema = {"$ref": "#/$defs/0", "$defs": {**levels, "40": {"type": "string"}}}
    assert not adapt(schema, OPENAI).strict


def test_a_repeated_key_is_not_tidied_away():
    text = '{"kind": "car", "kind": "bus", "line": null}'
    shapes = Shapes(Request((), schema=Bus.model_json_schema()), OPENAI)
    assert shapes.restore(Reply(Answer(text))).text == text


def test_unsupported_keywords_are_found_with_their_place():
    schema = Trip.model_json_schema()
    found = {(u.path[-1], u.keyword, u.treatment) for u in unsupported(schema, "anthropic")}
    assert found == {
        ("minimum", "minimum", "rejects"),
        ("minimum", "maximum", "rejects"),
        ("legs", "minItems", "rejects"),
        ("back", "oneOf", "rejects"),
    }


def _object(members):
    """From members (schema, value, filled value, "required" | "given" | "absent")."""
    schema = {
        "type": "object",
        "properties": {key: member[0] for key, member in members.items()},
        "required": [key for key, member in members.items() if member[3] == "required"],
    }
    value = {key: member[1] for key, member in members.items() if member[3] != "absent"}
    return schema, value, {key: m[2] if key in value else None for key, m in members.items()}


def _containers(inner):
    presence = st.sampled_from(["required", "given", "absent"])
    member = st.tuples(inner, presence).map(lambda pair: (*pair[0], pair[1]))
    keys = st.sampled_from(["type", "value", "$ref", "items", "名前"])
    arrays = inner.map(lambda item: ({"type": "array", "items": item[0]}, [item[1]], [item[2]]))
    return arrays | st.dictionaries(keys, member, max_size=3).map(_object)


LEAVES = st.sampled_from([({"type": "integer", "minimum": 1}, 3, 3), ({"const": "a"}, "a", "a")])


@given(st.recursive(LEAVES, _containers, max_leaves=8))
def test_every_valid_value_can_be_given_and_comes_back_unchanged(example):
    schema, value, filled = example
    shape = adapt(schema, OPENAI)
    given = {"value": filled} if shape.wrapped else filled
    Draft202012Validator(shape.schema).validate(given)
    assert shape.restore(given) == value
