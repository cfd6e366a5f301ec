"""`bench` and `export_questions`."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal, Unpack

from saiten.api.options import CheckedOptions, Options
from saiten.api.running import execute
from saiten.core import SetupError, parse_lang
from saiten.engine.summary import Summary
from saiten.loading.documents import read_text
from saiten.loading.validation import validate
from saiten.suite.plan import Plan
from saiten.tasks import TASKS
from saiten.tasks.entrants import enter
from saiten.tasks.sheets import with_people, write_questions
from saiten.tasks.task import Prepared, Task, TaskChoices

Paths = str | Path | Iterable[str | Path]


def bench(
    task: str,
    data: Paths = (),
    *,
    prompt: str | Path | None = None,
    ask: Literal["prose", "shape"] | None = None,
    candidates: Literal["published", "retrieved"] | None = None,
    sheets: Paths = (),
    baselines: bool = True,
    **options: Unpack[Options],
) -> Summary:
    """Run a built-in task on `models`, beside its baselines and any people's filled-in `sheets`.

    `data` is the published files or their folder. `prompt` is a template, or the `Path` of one.
    """
    checked = CheckedOptions.of(options)
    chosen, prepared = prepare_task(task, data, checked, prompt, ask, candidates)
    plan = plan_task(chosen, prepared, checked, sheets, baselines)
    return execute(plan, checked, chosen.conclude)


def export_questions(
    task: str,
    path: str | Path,
    data: Paths = (),
    *,
    limit: int | None = None,
    seed: int | None = None,
    lang: str | None = None,
) -> int:
    """Write an English task's questions as a sheet for a person, and return how many there are."""
    checked = CheckedOptions.of({"limit": limit, "seed": seed, "lang": lang})
    _, prepared = prepare_task(task, data, checked)
    return write_questions(Path(path), checked.over(prepared.plan).rows, _instruction(prepared))


def prepare_task(
    name: str,
    data: Paths,
    checked: CheckedOptions,
    prompt: str | Path | None = None,
    ask: str | None = None,
    candidates: str | None = None,
) -> tuple[Task, Prepared]:
    """The task of that name, with its questions read or drawn."""
    task: Task = TASKS.load(name.strip().casefold().replace("_", "-"))
    template = read_text(prompt) if isinstance(prompt, Path) else prompt
    given = {"data": _paths(data), "prompt": template, "ask": ask, "candidates": candidates}
    for choice, value in given.items():
        if value and choice not in task.takes:
            raise SetupError(f"The task {name} takes no --{choice}.")
    shared = {
        "seed": checked.seed,
        "limit": checked.limit,
        "columns": checked.columns,
        "lang": parse_lang(checked.lang or "en"),
    }
    prepared = task.prepare(validate(TaskChoices, given | shared, "Options"))
    if isinstance(prompt, Path):
        plan = replace(prepared.plan, files=(*prepared.plan.files, prompt))
        prepared = replace(prepared, plan=plan)
    return task, prepared


def plan_task(
    task: Task, prepared: Prepared, checked: CheckedOptions, sheets: Paths, baselines: bool
) -> Plan:
    """The plan that `bench` carries out."""
    plan = checked.over(prepared.plan)
    if paths := _paths(sheets):
        _instruction(prepared)
        if plan.prompt.output:
            raise SetupError("A sheet is answered in prose, so it cannot go with --ask shape.")
        plan = with_people(plan, prepared.plan.rows, paths, checked.columns)
    return enter(plan, task, prepared, baselines)


def _instruction(prepared: Prepared) -> str:
    if prepared.instruction is None:
        raise SetupError("Only g2p, syllables and rhyme can be taken on a sheet.")
    return prepared.instruction


def _paths(given: Paths) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, str | Path) else tuple(map(Path, given))
