import pytest

from saiten.core import DataError, Tool
from saiten.models import read_tools

SCHEMA = {"type": "object", "properties": {"type": {"type": ["string", "null"]}}}
OPENAPI = {"type": "OBJECT", "properties": {"type": {"type": "STRING", "nullable": True}}}
HEAD = {"name": "find", "description": "Finds it."}


@pytest.mark.parametrize(
    "data",
    [
        [{"type": "function", "function": {**HEAD, "parameters": SCHEMA, "strict": True}}],
        {"model": "m", "tools": [{"type": "function", **HEAD, "parameters": SCHEMA}]},
        {"functions": [{**HEAD, "parameters": SCHEMA}]},
        [{"type": "web_search_20250305", "name": "web_search"}, {**HEAD, "input_schema": SCHEMA}],
        [{"googleSearch": {}}, {"functionDeclarations": [{**HEAD, "parameters": OPENAPI}]}],
        {"function_declarations": [{**HEAD, "parameters_json_schema": SCHEMA}]},
        {"jsonrpc": "2.0", "id": 1, "result": {"tools": [{**HEAD, "inputSchema": SCHEMA}]}},
        {**HEAD, "parameters": SCHEMA},
    ],
)
def test_every_vendors_form_reads_the_same(data):
    assert read_tools(data) == (Tool("find", "Finds it.", SCHEMA),)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ([], "No tool"),
        (None, "has no 'name'"),
        ([HEAD, {"description": "Nameless."}], "Tool 2 has no 'name'"),
        ([HEAD, HEAD], "2 tools are named 'find'"),
        ({**HEAD, "paramters": SCHEMA}, "Did you mean 'parameters'"),
        ({**HEAD, "parameters": {"type": "string"}}, "of type object"),
        ({**HEAD, "parameters": ["city"]}, "of type object"),
        ({"name": "find", "description": ["x"]}, "must be text"),
    ],
)
def test_a_bad_definition_is_named(data, words):
    with pytest.raises(DataError, match=words):
        read_tools(data)
