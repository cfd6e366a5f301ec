import json

import jsonschema
import pytest
from fakes import ScriptedModel

import saiten
from saiten.loading.documents import read_document
from saiten.suite.file import load_suite
from saiten.suite.graders import grader_specs

CASES = "cases:\n  - {input: hi, reference: 010, answer: 010, City Name: Lima}\n"


@pytest.mark.parametrize(
    ("text", "kind", "options", "name"),
    [
        ("number", "number", {}, None),
        ("number:tolerance=0.5,unit=度", "number", {"tolerance": "0.5", "unit": "度"}, None),
        (
            "criterion:Polite, and x=1?,name=tone",
            "criterion",
            {"question": "Polite, and x=1?"},
            "tone",
        ),
        (r"regex:a{1,2},b=\d", "regex", {"pattern": r"a{1,2},b=\d"}, None),
        ("python:g.py:f,threshold=0.8", "python", {"function": "g.py:f", "threshold": "0.8"}, None),
    ],
)
def test_a_grader_on_the_command_line(text, kind, options, name):
    [spec] = grader_specs(text)
    assert (spec.type, spec.options, spec.name) == (kind, options, name)


def test_graders_of_one_type_are_numbered_unless_named(write):
    write("more.yaml", "- exact\n- exact: {name: mine}\n")
    summary = saiten.grade([{"answer": "a", "reference": "a"}], ["exact", "more.yaml"])
    assert [result.grader for result in summary.results] == ["exact", "exact-2", "mine"]
    with pytest.raises(saiten.SetupError, match="Two graders are named 'x'"):
        saiten.grade([{"answer": "a"}], ["exact:name=x", "number:name=x"])


def test_paths_are_relative_to_the_suite_and_bare_values_are_text(write):
    write("s/g.py", "def same(case, answer): return answer == case.references[0] == '010'")
    write("s/suite.yaml", CASES + "graders:\n  - python:g.py:same\n  - contains: 010\n")
    assert [result.passed for result in saiten.run("s/suite.yaml").results] == [1, 1]


def test_prompts_use_tags_and_never_render_a_cell(write):
    cases = "cases:\n  - {input: '{{ 7*7 }}', reference: x, City Name: Lima}\n"
    write("s.yaml", cases + "system: In {{ city_name }}\nprompt: 'Q: {{ input }}'\ngraders: exact")
    model = ScriptedModel("x")
    saiten.run("s.yaml", models=model)
    assert [m.content for m in model.requests[0].messages] == ["In Lima", "Q: {{ 7*7 }}"]


def test_sampling_settings_go_from_suite_to_model_to_flag(write):
    write("m.py", "def m(prompt, a, b, c): return f'{a}{b}{c}'")
    models = "params: {a: 1, b: 1, c: 1}\nmodels: [{model: 'python:m.py:m', params: {b: 2, c: 2}}]"
    summary = saiten.run(write("s.yaml", CASES + models), "exact", params={"c": 3})
    assert next(summary.trials()).answer.text == "123"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("grader: [exact]", r"s.yaml, line 3: unknown key 'grader'. Did you mean 'graders'\?"),
        ("graders:\n  - exact\n  - numbr", r"s.yaml, line 5: Unknown grader 'numbr'.*'number'"),
        ("graders:\n  - number: {tolerence: 1}", r"line 4: .*Did you mean 'tolerance'"),
        ("graders: exact\ngate: {min: 1}", r"line 4: unknown key 'gate.min'.*min_score"),
        ("graders: exact\ngate: {min_score: 90}", "line 4: 'gate.min_score'"),
        ("graders: exact\ngate: {min_score: 1, graders: [exakt]}", "unknown grader 'exakt'"),
        ("graders: exact\nrepeats: 0", "line 4: 'repeats'"),
        ("graders: exact\nby: town", "unknown tag 'town'"),
        ("graders: exact\nprompt: '{{ input'", "s.yaml: prompt, line 1"),
        ("graders: exact\nmodels: python:m.py:m\nprompt: '{{ reference }}'", "is undefined"),
        ("graders: exact\nmodels: python:m.py:m\nprompt: '{{ input.__class__ }}'", "unsafe"),
        ("", "No grader"),
    ],
)
def test_a_wrong_suite_names_the_place_and_the_fix(write, text, cause):
    write("m.py", "def m(prompt): raise AssertionError")
    with pytest.raises(saiten.SetupError, match=cause):
        saiten.run(write("s.yaml", CASES + text))


def test_init_writes_a_suite_that_runs_and_a_schema_that_checks_it(tmp_path):
    suite = saiten.init(tmp_path)
    [result] = saiten.run(suite).results
    assert (result.passed, result.failed, result.gate) == (4, 1, "pass")
    schema = jsonschema.Draft7Validator(json.loads((tmp_path / "suite.schema.json").read_text()))
    data = read_document(suite)
    assert schema.is_valid(data | {"models": ["a/b"], "graders": [{"number": {"tolerance": 1}}]})
    assert not schema.is_valid(data | {"graders": [{"number": {"tolerence": 1}}]})
    assert not schema.is_valid(data | {"repeat": 2})
    with pytest.raises(saiten.SetupError, match="exists already"):
        saiten.init(tmp_path)
    assert load_suite(suite).gate.min_score == 0.8
