"""Another package adds a grader, a mutation and a provider through entry points."""

import pytest

import saiten

PLUGIN = """
import saiten

class Limit(saiten.Strict):
    most: int

class Short(saiten.BaseGrader):
    kind, Options, main_option = "short", Limit, "most"

    async def mark(self, case, answer):
        return saiten.Verdict.scored(len(answer.text) <= self.options.most)

@saiten.mutation("fail", "said twice")
def doubled(case, text, rng):
    return text * 2

class Parrot(saiten.Model):
    def __init__(self, spec, settings):
        self.name = spec.model

    async def complete(self, request):
        return saiten.Reply(saiten.Answer(request.input))
"""

POINTS = """
[saiten.graders]
short = my_plugin:Short
broken = my_plugin:Absent
[saiten.mutations]
doubled = my_plugin:doubled
[saiten.providers]
parrot = my_plugin:Parrot
"""


@pytest.fixture(autouse=True)
def installed(write, tmp_path, monkeypatch):
    write("my_plugin.py", PLUGIN)
    write("my_plugin-1.dist-info/METADATA", "Name: my-plugin\nVersion: 1\n")
    write("my_plugin-1.dist-info/entry_points.txt", POINTS)
    monkeypatch.syspath_prepend(tmp_path)


def test_a_provider_and_a_grader():
    cases = [{"input": "hi"}, {"input": "hello there"}]
    [result] = saiten.run(cases, "short:5", models="parrot/grey").results
    assert (result.model, result.passed, result.failed) == ("parrot/grey", 1, 1)


def test_a_mutation():
    cases = [{"reference": "ab"}, {"reference": "abcd"}]
    summary = saiten.audit(cases, "short:5", preset="qa", kinds="doubled").to_dict()
    [kind] = summary["graders"][0]["kinds"]
    assert (kind["kind"], kind["total"], kind["missed"]) == ("doubled", 2, 1)


def test_a_plugin_that_cannot_load_is_named():
    with pytest.raises(saiten.SetupError, match="my_plugin:Absent"):
        saiten.mark("x", "broken")
