import pytest

from saiten.core import SetupError
from saiten.text.schemas import Schema, load_json


def test_each_problem_names_its_path():
    schema = Schema(
        {
            "properties": {"days": {"items": {"$ref": "#/$defs/day"}}},
            "$defs": {"day": {"type": "string", "format": "date"}},
        }
    )
    assert schema.problems({"days": ["2030-01-31"]}) == []
    assert [p.split(":")[0] for p in schema.problems({"days": [1, "soon"]})] == [
        "$.days[0]",
        "$.days[1]",
    ]


@pytest.mark.parametrize("target", ["other.json", "#/$defs/absent"])
def test_a_reference_that_leads_out_of_the_schema_is_refused(target):
    with pytest.raises(SetupError, match="none is ever fetched"):
        Schema({"properties": {"enum": {"$ref": target}}})


def test_a_broken_schema_is_refused():
    with pytest.raises(SetupError, match="shape: not a valid JSON Schema"):
        Schema({"type": "banana"}, "shape")


@pytest.mark.parametrize("text", ["NaN", '{"a": 1, "a": 2}', "[" * 100_000, "{} {}"], ids=len)
def test_only_strict_json_loads(text):
    with pytest.raises(ValueError):
        load_json(text)
