import dataclasses
import json
import pickle

import saiten
from saiten.api.reporting import recall_run
from saiten.core import Counts


def test_counts_are_a_dict_with_all_four_outcomes_in_order():
    counts = Counts.of(["error", "pass", "pass", "fail"])
    assert json.dumps(counts) == '{"pass": 2, "fail": 1, "unsure": 0, "error": 1}'
    assert (counts.total, counts.graded) == (4, 3)
    assert pickle.loads(pickle.dumps(counts)).total == 4


def test_results_agreement_and_comparisons_count_with_one_type_also_from_the_store():
    rows = [{"reference": "a", "answer": answer, "label": True} for answer in "ab"]
    run = saiten.grade(rows, "exact")
    [result] = recall_run(run.run, None).results
    [comparison] = saiten.compare(run, saiten.grade(rows, "exact")).comparisons
    for counts in (result.outcomes, result.agreement.right, comparison.first.outcomes):
        assert (type(counts), counts) == (Counts, {"pass": 1, "fail": 1, "unsure": 0, "error": 0})
    assert dataclasses.asdict(result.agreement)["right"] == result.outcomes
    assert type(run.to_dict()["results"][0]["agreement"]["right"]) is dict
