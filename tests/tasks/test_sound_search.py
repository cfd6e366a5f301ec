import json
from itertools import product

import pytest
from fakes import ScriptedModel

from saiten.api.bench import bench
from saiten.core import DataError
from saiten.text.sounds.morae import kana_order

# 125 words that rhyme with カナタ, and an answer that no search would find.
WORDS = [*map("".join, product("サタナハマ", repeat=3)), "ミュージック"]
QUERIES = [
    {"query": "カナタ", "positive": ["ミュージック"], "subset": "hard"},
    {"query": "カナタ", "positive": ["ハナタ"], "difficulty": "easy"},
    {"query": "カナタ", "positive": ["リストニナイ"]},
    {"query": "qzx", "positive": ["ハナタ"]},
]


@pytest.fixture
def data(write):
    return write("baseball.json", json.dumps({"queries": QUERIES, "words": WORDS}))


def hard_trial(summary, model):
    return next(trial for trial in summary.trials() if trial.model == model)


def test_published_candidates_always_hold_the_answers(data):
    model = ScriptedModel("ミュージック\nサササ")
    summary = bench("sound-search", data, models=model)
    trial = hard_trial(summary, "scripted")
    offered = trial.row.case.context.split()
    assert len(offered) == 100
    assert offered == sorted(offered, key=kana_order)
    assert trial.row.case.context in model.requests[0].messages[0].content
    assert trial.verdict.score == 1
    assert hard_trial(summary, "baseline/features").verdict.score == 0
    assert list(summary.results[0].slices["difficulty"]) == ["easy", "hard"]
    assert "published" in summary.title
    assert summary.notes[0] == "Skipped 2 of 4 queries as unusable."


def test_an_answer_that_the_retriever_missed_earns_nothing(data):
    model = ScriptedModel("ミュージック\nサササ")
    summary = bench("sound-search", data, models=model, candidates="retrieved")
    verdict = hard_trial(summary, "scripted").verdict
    assert (verdict.score, verdict.findings[0].kind) == (0, "not_offered")
    assert "50.0% of the answers" in summary.notes[1]


def test_the_built_in_set_tells_the_baselines_apart():
    summary = bench("sound-search")
    scores = {result.model: result.score for result in summary.results}
    assert len(scores) == 4
    assert scores["baseline/features"] > 0.9 > scores["baseline/mora"]
    assert "not comparable" in summary.notes[0]
    assert all(
        set(t.row.case.references) <= set(t.row.case.context.split()) for t in summary.trials()
    )


@pytest.mark.parametrize("text", ["[]", '{"queries": [1], "words": ["ア"]}'])
def test_another_kind_of_file_is_refused(write, text):
    with pytest.raises(DataError, match="quer"):
        bench("sound-search", write("other.json", text))
