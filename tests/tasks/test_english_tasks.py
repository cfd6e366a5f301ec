import json

import pytest
from fakes import ScriptedModel

from saiten.api.bench import bench
from saiten.core import LANGS, CallError, DataError, SetupError

ENGLISH = ("g2p", "syllables", "rhyme")


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def by_model(summary):
    return {result.model: result for result in summary.results}


@pytest.fixture
def words(write):
    ship = {"grapheme": "ship", "phoneme": "ʃ ɪ p\n", "outputs": "not the gold"}
    write("data/g2p_low_frequency.json", lines(ship))
    rare = lines({"grapheme": "snib", "phoneme": "s n ɪ b"}, {"grapheme": "lost"}, [1])
    return write("data/g2p_high_frequency.json", rare + "\n{broken\n").parent


def test_g2p_reads_a_folder_and_unswaps_the_names(words):
    summary = bench("g2p", words)
    tags = {trial.row.id: trial.row.case.tags["frequency"] for trial in summary.trials()}
    assert tags == {"ship": "common", "snib": "rare"}
    assert summary.results[0].score == 1
    assert summary.notes == ("Skipped 3 unusable rows of g2p_high_frequency.json (lines 2, 3, 5).",)


def test_words_of_any_other_file_are_split_by_use(write):
    records = [{"Grapheme": w, "Phoneme": "ə"} for w in ("water", "snib", "snib")]
    summary = bench("g2p", write("mine.json", json.dumps(records, indent=2)))
    assert {k: v.total for k, v in summary.results[0].slices["frequency"].items()} == {
        "common": 1,
        "rare": 2,
    }
    assert [trial.row.id for trial in summary.trials()] == ["water", "snib", "snib#2"]


def test_rhyme_skips_empty_and_broken_lists(write):
    text = (
        "cut,\"['hut', 'nu\n"
        "none,[]\n"
        "code,\"[__import__('os')]\"\n"
        'moat ; "[\'goat\', ""she\'d wrote"", \'take note\']";a remark\r\n'
    )
    model = ScriptedModel("goat, take note, moat, goat, cat")
    summary = bench("rhyme", write("rhyme_rare.csv", text), models=model, baselines=False)
    [trial] = summary.trials()
    assert trial.row.case.references == ("goat", "she'd wrote", "take note")
    assert (trial.verdict.score, trial.row.case.tags["frequency"]) == (0.4, "rare")
    assert "Skipped 3" in summary.notes[0]


def test_syllables_gives_the_mean_error_by_length(write):
    long = "One two three four five six eight nine ten twelve more words here."
    data = lines(
        {"Sentence": " The cat sat.", "syllable_count": 3},
        {"Sentence": long, "syllable_count": 13},
        {"Sentence": "No count.", "syllable_count": None},
    )
    results = by_model(bench("syllables", write("s.json", data), models=ScriptedModel("Answer: 3")))
    assert list(results) == ["scripted", "baseline/vowels", "baseline/dictionary"]
    slices = results["scripted"].slices["length"]
    assert {k: v.metrics["absolute error"] for k, v in slices.items()} == {"short": 0, "long": 10}
    assert results["baseline/dictionary"].score == 1


@pytest.mark.parametrize("task", ENGLISH)
def test_another_kind_of_file_is_refused(write, task):
    with pytest.raises(DataError, match="no usable row"):
        bench(task, write("cases.csv", "input,reference\ncat,kæt\n"))


@pytest.mark.parametrize("task", ENGLISH)
def test_a_fresh_set_is_seeded_and_marked(task):
    def run(**options):
        summary = bench(task, models="baseline/dictionary", limit=10, **options)
        return summary, [trial.row.case.input for trial in summary.trials()]

    summary, questions = run(seed=1)
    assert questions == run(seed=1, ask="shape")[1] != run(seed=2)[1]
    assert [(result.model, result.score) for result in summary.results] == [
        ("baseline/dictionary", 1)
    ]
    assert "not comparable" in summary.notes[0]
    assert "ceiling" in summary.notes[1]


def test_vagueness_scores_zero_and_a_failed_call_does_not(words):
    def reply(request):
        return "/ʃɪp/" if request.input == "ship" else "Hard to say, really."

    def flaky(request):
        return "/ʃɪp/" if request.input == "ship" else CallError("down")

    models = [ScriptedModel(reply, name="vague"), ScriptedModel(flaky, name="flaky")]
    results = by_model(bench("g2p", words, models=models))
    assert (results["vague"].score, results["vague"].unsure) == (0.5, 1)
    assert (results["flaky"].score, results["flaky"].error) == (1, 1)


def test_a_second_run_asks_nothing(words):
    model = ScriptedModel("/ʃɪp/")
    for _ in range(2):
        bench("g2p", words, models=model)
    assert len(model.requests) == 2


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(
    ("task", "shaped"),
    [
        ("g2p", {"ipa": "ə"}),
        ("syllables", {"syllables": 1}),
        ("rhyme", {"rhymes": ["qzx"]}),
        ("sound-search", {"words": ["ンン"]}),
    ],
)
def test_every_prompt_asks_the_question_in_either_form(task, shaped, lang):
    for ask in ("prose", "shape"):
        model = ScriptedModel(shaped)
        [trial] = bench(task, models=model, baselines=False, ask=ask, lang=lang, limit=1).trials()
        [request] = model.requests
        assert trial.row.case.input in request.messages[0].content
        assert (request.schema is not None) == (ask == "shape")
        assert trial.verdict.outcome == "fail"
        assert "schema" not in [finding.kind for finding in trial.verdict.findings]


def test_the_prompt_can_be_replaced(words, write):
    model = ScriptedModel("NONE")
    bench("g2p", words, models=model, prompt=write("p.txt", "Say {{ input }}"), limit=1)
    assert model.requests[0].messages[0].content == "Say snib"
    with pytest.raises(SetupError, match=r"must contain \{\{ input \}\}"):
        bench("g2p", words, models=model, prompt="Say it")


def test_a_gate_leaves_out_the_baselines_that_joined(write):
    data = write("s.json", lines({"Sentence": "A quiet lake.", "syllable_count": 4}))
    summary = bench("syllables", data, models=ScriptedModel("4"), min_score=0.9)
    assert (by_model(summary)["baseline/vowels"].score, summary.gate) == (0, "pass")
    assert bench("syllables", data, models="baseline/vowels", min_score=0.9).gate == "fail"


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        ("rhymes", {}, "Did you mean 'rhyme'"),
        ("g2p", {"models": "baseline/mora"}, "Its baselines: baseline/dictionary"),
        ("g2p", {"candidates": "retrieved"}, "takes no --candidates"),
        ("g2p", {"ask": "json"}, "'prose' or 'shape'"),
        ("g2p", {"baselines": False}, "Name a model"),
        ("g2p", {"data": "absent.json"}, "No such file"),
    ],
)
def test_bad_usage_is_named(task, options, message):
    with pytest.raises(SetupError, match=message):
        bench(task, **options)
