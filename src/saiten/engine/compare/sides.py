"""One model and grader of a stored run, case by case, and which of them to set side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from saiten.core import Outcome, SetupError, Trial, did_you_mean
from saiten.core.serial import digest
from saiten.suite.prompt import tag_of

Name = TypeVar("Name", str, str | None)
Key = tuple[str | None, str]
"""A model and a grader."""


@dataclass(slots=True)
class Tries:
    """What one side made of one case. `content` names the question, whatever its id."""

    id: str
    group: str
    content: str
    references: int
    tags: tuple[str | None, ...]
    input: str
    answer: str
    outcomes: list[Outcome] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        """The mean over the tries that were graded."""
        return sum(self.scores) / len(self.scores) if self.scores else None


Cases = dict[str, Tries]


def read_sides(
    trials: Iterable[Trial], by: Sequence[str], unsure_is_zero: bool
) -> dict[Key, Cases]:
    """A run's cases by id, for each model and grader. An audit scores 1 for a right verdict."""
    sides: dict[Key, Cases] = defaultdict(dict)
    for trial in trials:
        verdict, edit = trial.verdict, trial.edit
        side = sides[trial.model, trial.grader]
        name = f"{trial.row.id}#{edit.kind}" if edit else trial.row.id
        if name not in side:
            side[name] = _untried(name, trial, by)
        tries = side[name]
        tries.outcomes.append(verdict.outcome)
        if verdict.score is not None:
            tries.scores.append(float(verdict.outcome == edit.expects) if edit else verdict.score)
        elif unsure_is_zero and verdict.outcome == "unsure":
            tries.scores.append(0.0)
    return dict(sides)


def _untried(name: str, trial: Trial, by: Sequence[str]) -> Tries:
    case = trial.row.case
    asked = (case.transcript.strip(), case.context)
    return Tries(
        id=name,
        group=trial.row.cluster,
        content=digest(asked if any(asked) else case.references, trial.edit and trial.answer),
        references=hash(case.references),
        tags=tuple(tag_of(case, tag) for tag in by),
        input=case.input,
        answer=trial.answer.text,
    )


def pair_cases(first: Cases, second: Cases) -> Iterator[tuple[Tries, Tries]]:
    """The cases that ask the same question: under one id, or else found once on each side.

    An id alone is not enough, since it is a row number by default, and rows get inserted.
    """
    same = {id_ for id_, a in first.items() if id_ in second and second[id_].content == a.content}
    asked = Counter(tries.content for id_, tries in first.items() if id_ not in same)
    moved: dict[str, list[Tries]] = defaultdict(list)
    for id_, tries in second.items():
        if id_ not in same:
            moved[tries.content].append(tries)
    for id_, tries in first.items():
        if id_ in same:
            yield tries, second[id_]
        elif asked[tries.content] == len(moved[tries.content]) == 1:
            yield tries, moved[tries.content][0]


def pair_sides(
    first: Iterable[Key],
    second: Iterable[Key],
    models: Sequence[str],
    graders: Sequence[str],
    one_run: bool,
) -> list[tuple[Key, Key]]:
    """What to compare with what. Two `models` or `graders` name one for each side."""
    ours, theirs = list(first), list(second)
    our_models, our_graders = [m for m, _ in ours], [g for _, g in ours]
    model_pairs = _pair_names(our_models, [m for m, _ in theirs], models, "model")
    grader_pairs = _pair_names(our_graders, [g for _, g in theirs], graders, "grader")
    if one_run and len(models) < 2 and len(graders) < 2:
        if len(model_pairs) > 1:
            model_pairs = [(model_pairs[0][0], other) for other, _ in model_pairs[1:]]
        else:
            grader_pairs = [(grader_pairs[0][0], other) for other, _ in grader_pairs[1:]]
    pairs = [((m, g), (n, h)) for m, n in model_pairs for g, h in grader_pairs]
    if not pairs:
        raise SetupError("That leaves one model and one grader. Name a second run to compare with.")
    return pairs


def _pair_names(
    first: Sequence[Name], second: Sequence[Name], chosen: Sequence[str], what: str
) -> list[tuple[Name, Name]]:
    ours, theirs = list(dict.fromkeys(first)), list(dict.fromkeys(second))
    if len(chosen) > 2:
        raise SetupError(f"Give --{what} once, for both sides, or twice, for one side each.")
    if chosen:
        return [(_find(chosen[0], ours, what), _find(chosen[-1], theirs, what))]
    if shared := [(name, name) for name in ours if name in theirs]:
        return shared
    if len(ours) > 1 and len(theirs) > 1:
        raise SetupError(
            f"The runs have no {what} in common. Choose one from each, as in "
            f"--{what} {ours[0]} --{what} {theirs[0]}"
        )
    return [(a, b) for a in ours for b in theirs]


def _find(name: str, known: Sequence[Name], what: str) -> Name:
    for candidate in known:
        if candidate in (name, name.replace(":", "/", 1)):
            return candidate
    hint = did_you_mean(name, (candidate for candidate in known if candidate))
    raise SetupError(f"No {what} '{name}' in that run. {hint}")
