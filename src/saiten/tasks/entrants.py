"""Who takes a task: the models named, people with a filled-in sheet, and the baselines."""

from dataclasses import replace

from saiten.core import SetupError
from saiten.models.baselines import load_baseline
from saiten.suite.graders import unique_names
from saiten.suite.models import ModelChoice, model_choices
from saiten.suite.plan import Plan
from saiten.tasks.task import Prepared, Task


def enter(plan: Plan, task: Task, prepared: Prepared, baselines: bool) -> Plan:
    """The plan with its baselines ready, and the notes that its models call for.

    Unless only baselines were named, the task's others join in. A gate does not apply to those.
    """
    named = plan.models
    only_baselines = bool(named) and all(map(_is_baseline, named))
    taken = {choice.spec.target for choice in named if _is_baseline(choice)}
    joining = [n for n in task.baselines if baselines and not only_baselines and n not in taken]
    entrants = (*named, *model_choices([f"baseline/{name}" for name in joining]))
    if not entrants:
        if task.replay is None:
            raise SetupError("Nobody would take this task. Name a model with --model.")
        plan = task.replay(plan)
    gate = plan.gate
    if gate and named and joining:
        labels = [(c.spec.name, c.ready.name if c.ready else c.spec.label) for c in named]
        gate = gate.model_copy(update={"models": tuple(unique_names("model", labels))})
    present = {f"baseline/{c.spec.target}" if _is_baseline(c) else None for c in entrants}
    notes = [note for name, note in prepared.model_notes.items() if name in present]
    return replace(
        plan,
        models=tuple(_readied(choice, task, prepared) for choice in entrants),
        gate=gate,
        notes=(*plan.notes, *notes),
    )


def _is_baseline(choice: ModelChoice) -> bool:
    return choice.ready is None and choice.spec.provider == "baseline"


def _readied(choice: ModelChoice, task: Task, prepared: Prepared) -> ModelChoice:
    if not _is_baseline(choice):
        return choice
    if choice.spec.target not in task.baselines:
        offered = ", ".join(f"baseline/{name}" for name in task.baselines) or "none"
        raise SetupError(f"{choice.spec.model} does not take this task. Its baselines: {offered}.")
    return replace(choice, ready=load_baseline(choice.spec.target, prepared.baseline_params))
