"""`sound-search`: rank katakana words by how much they sound like a query."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from saiten.core import Case, DataError, SetupError
from saiten.loading.documents import read_document
from saiten.loading.extras import require
from saiten.loading.packaged import packaged
from saiten.models.baselines import SEARCHES
from saiten.suite.graders import GraderSpec
from saiten.tasks.prompts import prompt_for, word_list
from saiten.tasks.published import files_in
from saiten.tasks.questions import Questions
from saiten.tasks.task import Prepared, Task, TaskChoices

CANDIDATES = 100

_OWN_SET = (
    "This is saiten's own small, model-written set, so the scores are not comparable with the "
    "soramimi leaderboard. For that, give baseball.json with --data."
)
_RERANKING = {
    "published": "Candidates: published. LLMs rerank {offered} candidates that always include the "
    "answers, while baselines search all {words:,} words.",
    "retrieved": "Candidates: retrieved. LLMs rerank the {offered} that baseline/features finds "
    "among {words:,} words, which hold {held:.1%} of the answers.",
}


def prepare(choices: TaskChoices) -> Prepared:
    """The queries, each with the candidates for an LLM as its context."""
    require("phonology", "The sound-search task")
    prompt = prompt_for("sound-search", choices, {"words": word_list(10)}, ("input", "context"))
    questions, words = _read(choices.data) if choices.data else _own_set()
    mode = choices.candidates or "published"
    offers = _offers(questions.cases, words, retrieved=mode == "retrieved")
    pairs = list(zip(questions.cases, offers, strict=True))
    held = sum(len({*case.references} & {*offer}) / len(case.references) for case, offer in pairs)
    note = _RERANKING[mode].format(offered=len(offers[0]), words=len(words), held=held / len(pairs))
    questions = replace(
        questions,
        source=f"{questions.source}, {mode} candidates",
        cases=[replace(case, context="\n".join(offer)) for case, offer in pairs],
    )
    grader = GraderSpec("ranking", {"k": 10, "offered": True})
    plan = questions.plan("sound-search", prompt, grader, by="difficulty")
    return Prepared(plan, {"words": words}, {None: note})


def _offers(cases: Sequence[Case], words: list[str], retrieved: bool) -> list[list[str]]:
    """Each query's candidates in kana order, which hides the retriever's ranking."""
    from saiten.text.sounds.morae import kana_order
    from saiten.text.sounds.search import SoundIndex, VowelConsonantDistance

    # The benchmark's hard negatives are the nearest words with vowels and consonants weighed alike.
    index = SoundIndex(words, "features" if retrieved else lambda w: VowelConsonantDistance(w, 0.5))
    offers = []
    for case in cases:
        nearest = [word for word, _ in index.nearest(case.input, CANDIDATES)]
        pool = nearest if retrieved else list(dict.fromkeys([*case.references, *nearest]))
        offers.append(sorted(pool[:CANDIDATES], key=kana_order))
    return offers


def _read(given: Sequence[Path]) -> tuple[Questions, list[str]]:
    paths = [file for path in given for file in files_in(path, "baseball.json")]
    if len(paths) > 1:
        raise SetupError("sound-search takes one data file, since each has its own word list.")
    path, document = paths[0], read_document(paths[0])
    queries, words = (
        document.get(key) if isinstance(document, dict) else None for key in ("queries", "words")
    )
    if not isinstance(queries, list) or not isinstance(words, list):
        raise DataError(f"{path}: expected the lists 'queries' and 'words', as in baseball.json.")
    words = list(dict.fromkeys(word for word in words if isinstance(word, str)))
    known = set(words)
    cases = [case for entry in queries if (case := _case(entry, known))]
    if not cases:
        raise DataError(
            f"{path}: no usable query. Each needs a 'query' in kana, and a 'positive' list of "
            "words that are among 'words'."
        )
    skipped = len(queries) - len(cases)
    notes = (f"Skipped {skipped:,} of {len(queries):,} queries as unusable.",) if skipped else ()
    return Questions(path.name, cases, notes, (path,)), words


def _case(entry: Any, known: set[str]) -> Case | None:
    from saiten.text.sounds.search import searchable

    if not isinstance(entry, dict):
        return None
    query, answers = entry.get("query"), entry.get("positive")
    if not (isinstance(query, str) and searchable(query) and isinstance(answers, list) and answers):
        return None
    if not all(isinstance(word, str) and word in known for word in answers):
        return None
    difficulty = entry.get("subset") or entry.get("difficulty") or "unrated"
    return Case(query, tuple(dict.fromkeys(answers)), tags={"difficulty": str(difficulty)})


def _own_set() -> tuple[Questions, list[str]]:
    data = packaged(__package__, "data/sound_search.toml")
    cases = [
        Case(query, tuple(answers.split()), tags={"difficulty": difficulty})
        for difficulty in ("easy", "medium", "hard")
        for query, answers in data[difficulty].items()
    ]
    return Questions("built-in set", cases, (_OWN_SET,)), data["words"].split()


TASK = Task(prepare, SEARCHES, takes=("data", "prompt", "ask", "candidates"))
