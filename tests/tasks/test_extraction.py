import json

from fakes import ScriptedModel

from saiten import bench
from saiten.tasks.extraction.cases import generate
from saiten.text.numbers import find_numbers

RECORDED = """input,reference,answer
広島の今日の気温は？,21,21度です
広島の今日の気温は？,21,昨日は17度、今日は21度です
広島の今日の気温は？,21,二十一度です
広島の今日の気温は？,21,分かりません
"""


def counts(results):
    return {r["grader"]: (r["right"], r["missed"], r["misread"]) for r in results}


def test_recorded_replies_are_replayed_with_no_model(cli, write):
    write("replies.csv", RECORDED)
    result = cli("bench", "extraction", "--data", "replies.csv", "--json")
    assert counts(json.loads(result.stdout)["results"]) == {"regex": (1, 2, 1), "number": (3, 1, 0)}
    shown = cli("bench", "extraction", "--data", "replies.csv").stdout
    assert "regex: 1 right, 2 missed, 1 misread" in shown


def test_a_model_is_asked_in_prose_and_in_the_shape(write):
    shaped = iter([{"value": 21}, {"value": 17}, {"value": None}, "not JSON"])
    model = ScriptedModel(lambda request: next(shaped) if request.schema else "二十一度")
    path = write("replies.csv", "input,reference\n" + "".join(f"気温{n}は？,21\n" for n in "ABCD"))
    summary = bench("extraction", path, models=model)
    assert counts(summary.to_dict()["results"]) == {
        "regex": (0, 4, 0),
        "number": (4, 0, 0),
        "shape": (1, 2, 1),
    }
    assert len(model.requests) == 8


def test_a_file_with_no_answers_needs_a_model(cli, write):
    write("questions.csv", "input,reference\nHow many?,3\n")
    result = cli("bench", "extraction", "--data", "questions.csv")
    assert result.exit_code == 2
    assert "--model" in result.stderr


def test_generated_cases_are_seeded_and_hold_their_answer_among_others():
    rows = list(generate(120, seed=1))
    assert rows == list(generate(120, seed=1)) != list(generate(120, seed=2))
    assert {row.case.tags["language"] for row in rows} == {"en", "ja", "zh-Hant", "zh-Hans"}
    for row in rows:
        values = [quantity.value for quantity in find_numbers(row.case.context)]
        assert int(row.case.references[0]) in values
        assert (len(values) > 1) == (row.case.tags["distractor"] != "none")


def test_the_reader_misreads_no_generated_note():
    regex, reader = bench("extraction", limit=240).results
    assert reader.misread == 0 < regex.misread
    assert reader.right > regex.right
