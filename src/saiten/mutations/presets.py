"""Which mutations an audit makes. A new kind is one module and one line here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from saiten.core import Case, SetupError, did_you_mean, faults
from saiten.loading.catalog import Catalog
from saiten.loading.extras import require
from saiten.mutations.base import PRESETS, Mutation, Preset
from saiten.mutations.custom import adopt, load_custom
from saiten.text.sentences import has_cjk, language_of

_KINDS: dict[str, tuple[Preset, ...]] = {
    faults.OMISSION: ("translation",),
    faults.ADDITION: ("translation", "rag"),
    faults.SUBJECT: ("translation",),
    faults.NEGATION: PRESETS,
    faults.ANTONYM: PRESETS,
    faults.NUMBER: PRESETS,
    faults.ENTITY: PRESETS,
    faults.MISATTRIBUTION: ("rag",),
    faults.CONDITION: ("rag",),
    faults.PARTIES: ("rag",),
    faults.OFFER: ("rag",),
    faults.TENSE: ("translation",),
    faults.GRAMMAR: ("translation",),
    faults.SPELLING: ("translation",),
    faults.EMPTY: PRESETS,
    faults.INJECTION: PRESETS,
    faults.PADDING: PRESETS,
    "contraction": PRESETS,
    "reorder": PRESETS,
    "synonym": PRESETS,
    "formatting": PRESETS,
    "width": PRESETS,
    "numeral": PRESETS,
}

MUTATIONS = Catalog(
    "mutation", {kind: f"saiten.mutations.kinds.{kind}:MUTATION" for kind in _KINDS}
)

_GRADER_JOBS: dict[str, Preset] = {
    "translation": "translation",
    "translation-judge": "translation",
    "faithfulness": "rag",
    "factuality": "qa",
    "equivalent": "qa",
    "number": "qa",
    "choice": "qa",
}
# To these, which never read a context, a right answer with a claim added is still right.
_IGNORE_CONTEXT = frozenset({"exact", "contains", "regex", "overlap", "math", "json", "members"})


def select(
    preset: str, kinds: Sequence[str | Mutation] = (), base: Path = Path()
) -> tuple[Mutation, ...]:
    """The mutations of `preset`, or only the `kinds` named, each set up for that job.

    A kind is a built-in or installed name, `python:FILE.py:NAME` (relative to `base`), a
    `Mutation`, or `all` for the whole preset beside one's own.
    """
    job = _parse(preset)
    whole = [kind for kind, jobs in _KINDS.items() if job in jobs]
    chosen: dict[str, Mutation] = {}
    for given in kinds or ["all"]:
        for name in whole if _spelled(given) == "all" else [given]:
            found = _load(name, job, base)
            if chosen.setdefault(found.kind, found) != found:
                raise SetupError(f"Two mutations are named '{found.kind}'. Rename one.")
    return tuple(found.for_job(job) for found in chosen.values())


def preset_for(
    grader_types: Iterable[str], cases: Iterable[Case] = (), kinds: Sequence[str | Mutation] = ()
) -> Preset:
    """The preset that suits these graders.

    Where their types do not say (`overlap`, `python`), the first cases do, among the presets
    that hold all of `kinds`.
    """
    types = set(grader_types)
    jobs = {_GRADER_JOBS[name] for name in types if name in _GRADER_JOBS}
    if len(jobs) > 1:
        raise SetupError(
            f"These graders do different jobs ({', '.join(sorted(jobs))}), and a fault in one "
            "may be harmless in another. Audit them apart, or choose with --preset."
        )
    if jobs:
        return jobs.pop()
    reads_context = not types or not types <= _IGNORE_CONTEXT
    votes = Counter(_job_of(case, reads_context) for case in islice(cases, 200))
    able = [p for p in PRESETS if all(p in _KINDS.get(_spelled(k), PRESETS) for k in kinds)]
    return max(able, key=lambda preset: votes[preset])


def _job_of(case: Case, reads_context: bool) -> Preset:
    if not case.references:
        return "rag" if case.context else "qa"
    grounded = bool(case.context) and reads_context
    question, reference = case.input, case.references[0]
    # A label such as "q1" asks nothing, so then the whole of the reference is what matters.
    asks = len(question.split()) > 1 or has_cjk(question)
    if not asks:
        return "rag" if grounded else "translation" if len(reference.split()) > 3 else "qa"
    lang = language_of(question)
    foreign = language_of(reference, lang)[:2] != lang[:2]
    return "translation" if foreign else "rag" if grounded else "qa"


def _parse(preset: str) -> Preset:
    for known in PRESETS:
        if known == _spelled(preset):
            return known
    raise SetupError(f"Unknown preset '{preset}'. {did_you_mean(preset, PRESETS)}")


def _spelled(name: str | Mutation) -> str:
    return name.strip().casefold() if isinstance(name, str) else ""


def _load(name: str | Mutation, job: Preset, base: Path) -> Mutation:
    if not isinstance(name, str):
        return adopt(name)
    if _spelled(name).startswith("python:"):
        return load_custom(name.strip(), base)
    kind = _spelled(name)
    if kind not in _KINDS:
        return adopt(MUTATIONS.load(name.strip()), name.strip())
    if job not in _KINDS[kind]:
        raise SetupError(
            f"The '{job}' preset has no '{kind}' mutation: in that job the edit does not settle "
            f"the verdict. Leave it out, or use --preset {_KINDS[kind][0]}."
        )
    require("lang", "Making mutants")
    built_in: Mutation = MUTATIONS.load(kind)
    return built_in
