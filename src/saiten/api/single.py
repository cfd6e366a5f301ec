"""One answer or one call, with no run and no store."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, TypeVar

from saiten.api.blocking import block
from saiten.core import Answer, Case, Grader, SetupError, Verdict, parse_lang
from saiten.engine.boundary import verdict_of
from saiten.graders.base import Setting
from saiten.suite.graders import GraderLike, grader_specs
from saiten.suite.models import ModelLike, model_choices
from saiten.tables.cells import texts_of

T = TypeVar("T")
Judges = ModelLike | Iterable[ModelLike] | None


def load_grader(grader: GraderLike, *, judge: Judges = None, lang: str = "en") -> Grader:
    """A grader object, whose `grade(case, answer)` can be awaited."""
    return _one(grader, _setting(judge, lang))


def mark(
    answer: str | Answer,
    grader: GraderLike,
    *,
    input: str = "",
    reference: str | float | Sequence[str | float] = (),
    context: str | None = None,
    tags: Mapping[str, str] | None = None,
    judge: Judges = None,
    lang: str = "en",
) -> Verdict:
    """Grade one answer. A grader that breaks gives an `error` verdict; nothing is stored."""
    case = Case(input, tuple(texts_of(reference)), context, tags or {})

    async def work() -> Verdict:
        async with open_grader(grader, judge, lang) as built:
            built.check(case)
            return await verdict_of(built, case, _as_answer(answer))

    return block(work())


def extract(model: ModelLike, prompt: str, shape: type[T]) -> T:
    """Ask a model for a value of a Pydantic type. Returns a valid one or raises `SaitenError`."""
    from saiten.models.extract import extract as ask_for

    async def work() -> Any:
        loaded = model_choices([model])[0].load()
        try:
            return await ask_for(loaded, prompt, shape)
        finally:
            await loaded.aclose()

    value: T = block(work())
    return value


@asynccontextmanager
async def open_grader(grader: GraderLike, judge: Judges, lang: str) -> AsyncIterator[Grader]:
    """A grader whose judges' connections are closed afterwards."""
    setting = _setting(judge, lang)
    async with AsyncExitStack() as stack:
        for model in setting.judges:
            stack.push_async_callback(model.aclose)
        yield _one(grader, setting)


def _as_answer(answer: object) -> Answer:
    if isinstance(answer, Answer):
        return answer
    if isinstance(answer, str):
        return Answer(answer)
    raise SetupError(f"An answer is text or an Answer, not {type(answer).__name__}.")


def _setting(judge: Judges, lang: str) -> Setting:
    judges = () if judge is None else model_choices(judge)
    return Setting(tuple(choice.load(judge=True) for choice in judges), parse_lang(lang))


def _one(grader: GraderLike, setting: Setting) -> Grader:
    specs = grader_specs(grader)
    if len(specs) != 1:
        raise SetupError(f"Name one grader here, not {len(specs)}.")
    return specs[0].build(setting)
