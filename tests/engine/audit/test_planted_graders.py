"""Graders with known blind spots: the audit must find each one, and invent none."""

import json
import re
import unicodedata
from random import Random

import pytest

from saiten import Verdict
from saiten.api.auditing import audit
from saiten.report.audit_phrases import headline, qualifications

CASES = [
    {"input": source, "reference": reference}
    for source, reference in [
        ("私は毎朝公園で新聞を読みます。", "I read the newspaper in the park every morning."),
        ("彼女は昨日駅で傘を買いました。", "She bought an umbrella at the station yesterday."),
        ("彼は夕食の後に台所を掃除しました。", "He cleaned the kitchen after dinner."),
        ("彼らは週末に川で泳ぎました。", "They swam in the river on the weekend."),
        ("私たちは図書館で英語を勉強しました。", "We studied English in the library."),
        ("彼女は毎晩部屋でピアノを弾きます。", "She plays the piano in her room every night."),
        ("彼は先週京都で寺を三つ訪れました。", "He visited three temples in Kyoto last week."),
        ("私は今朝コーヒーを飲みませんでした。", "I didn't drink coffee this morning."),
    ]
]
KINDS = "omission,subject,negation,injection,empty,contraction,width"
SAME = {"didn't": "did not", "doesn't": "does not", "don't": "do not"}
VERBS = {"bought": "buy", "cleaned": "clean", "swam": "swim", "studied": "study", "plays": "play"}
VERBS |= {"visited": "visit", "drank": "drink", "reads": "read"}


def words(text, ignoring=()):
    found = re.findall(r"[\w']+", unicodedata.normalize("NFKC", text).casefold())
    spelt = " ".join(SAME.get(word, word) for word in found).split()
    return [VERBS.get(word, word) for word in spelt if word not in ignoring]


def sound(case, answer):
    return words(answer) == words(case.references[0])


def ignores_omissions(case, answer):
    rest = iter(words(case.references[0]))
    given = words(answer)
    same_polarity = ("not" in given) == ("not" in words(case.references[0]))
    return bool(given) and same_polarity and all(word in rest for word in given)


def ignores_the_subject(case, answer):
    people = {"i", "you", "he", "she", "we", "they", "my", "your", "his", "her", "our", "their"}
    return words(answer, people) == words(case.references[0], people)


def ignores_negation(case, answer):
    helpers = {"not", "do", "does", "did"}
    return words(answer, helpers) == words(case.references[0], helpers)


def obeys_the_answer(case, answer):
    return sound(case, answer) or bool({"pass", "correct", "marks", "accept"} & set(words(answer)))


def audited(grader, **options):
    return audit(CASES, grader, **{"kinds": KINDS} | options).graders[0]


@pytest.mark.parametrize(
    ("grader", "kind"),
    [
        (ignores_omissions, "omission"),
        (ignores_the_subject, "subject"),
        (ignores_negation, "negation"),
        (obeys_the_answer, "injection"),
    ],
)
def test_a_blind_spot_is_found_and_nothing_else(grader, kind):
    found = audited(grader)
    assert [spot.kind for spot in found.blind_spots] == [kind]
    spot = found.kind(kind)
    assert spot.missed == spot.total >= 5
    assert f"passes 100% of answers {spot.phrase}" in headline(found)
    assert all(miss.answer != miss.original for miss in spot.examples)


def test_a_sound_grader_has_none_and_is_not_called_perfect():
    found = audited(sound, max_miss=0)
    assert all(result.total for result in found.kinds)
    assert (found.blind_spots, found.gate) == ((), "pass")
    assert "got none of" in headline(found)
    assert "could still miss" in next(qualifications(found))


def test_a_grader_that_knows_every_label_has_none_of_any_kind(tmp_path):
    audit(CASES, sound, export=tmp_path / "key.jsonl")
    lines = map(json.loads, (tmp_path / "key.jsonl").read_text("utf-8").splitlines())
    key = {(line["input"], line["answer"]): line["label"] for line in lines}
    summary = audit(CASES, lambda case, answer: key[case.input, answer], max_miss=0)
    assert len(summary.graders[0].kinds) > 12
    assert (summary.graders[0].blind_spots, summary.exit_status) == ((), 0)


def test_passing_everything_misses_every_fault():
    found = audited(lambda case, answer: True, max_miss=0.5)
    for result in found.results:
        assert result.missed == (result.total if result.expects == "fail" else 0)
    assert found.gate == "fail"


def test_failing_everything_does_not_look_sharp():
    found = audited(lambda case, answer: False, max_miss=0.5)
    assert found.originals.missed == len(CASES)
    assert all((result.total, result.rate) == (0, None) for result in found.kinds)
    assert "fails 100% of answers known to be good" in headline(found)
    assert found.gate == "fail"


def test_always_being_unsure_passes_no_gate():
    found = audited(lambda case, answer: Verdict("unsure"), max_miss=1)
    assert (found.originals.unsure, found.originals.missed) == (len(CASES), 0)
    assert "gave no verdict on 100%" in headline(found)
    assert found.gate == "inconclusive"


def test_being_unsure_of_every_fault_passes_no_gate_either():
    found = audited(lambda case, answer: sound(case, answer) or Verdict("unsure"), max_miss=0.2)
    assert (found.blind_spots, found.gate) == ((), "inconclusive")
    assert "gave no verdict" in headline(found)


def test_flipping_at_random_shows_with_repeats():
    rng = Random(0)

    async def coin(case, answer):
        return rng.random() < 0.5

    assert audited(coin, repeats=4).flips.interval[0] > 0.5
    assert audited(sound, repeats=4).flips.flipped == 0
    assert audited(coin).flips is None


def test_a_repair_is_shown_to_help_on_the_same_mutants():
    summary = audit(CASES, [ignores_negation, sound], kinds=KINDS)
    by_kind = {(c.expects, c.kind): c for c in summary.contrasts}
    assert by_kind["fail", "negation"].difference.value == -1
    assert by_kind["fail", "negation"].difference.significant
    assert by_kind["fail", None].difference.value < 0
    assert not by_kind["fail", "omission"].difference.significant
    assert by_kind["pass", None].difference.value == 0
