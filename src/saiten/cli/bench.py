"""`saiten bench`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from saiten.cli import flags
from saiten.cli.output import aside, conclude, print_dry_run, print_json, print_view


def _option(name: str, metavar: str | None, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text)


@flags.shared(but=("judge", "judge_params", "header", "worksheet"))
def command(
    task: Annotated[str, typer.Argument(help="g2p, syllables, rhyme, sound-search or extraction.")],
    data: Annotated[
        list[Path] | None, _option("--data", "FILE", "A published file, or its folder. Repeatable.")
    ] = None,
    prompt: Annotated[Path | None, _option("--prompt", "FILE", "Your own prompt template.")] = None,
    ask: Annotated[
        str | None, _option("--ask", "prose|shape", "Ask in prose (default) or for declared JSON.")
    ] = None,
    candidates: Annotated[
        str | None,
        _option("--candidates", "published|retrieved", "What an LLM reranks in sound-search."),
    ] = None,
    no_baselines: Annotated[bool, _option("--no-baselines", None, "Add no baselines.")] = False,
    export: Annotated[
        Path | None, _option("--export", "FILE", "Write the questions as a sheet for a person.")
    ] = None,
    sheets: Annotated[
        list[Path] | None, _option("--sheet", "FILE", "Grade a filled-in sheet. Repeatable.")
    ] = None,
    as_json: flags.Json = False,
    show: flags.Show = False,
    dry_run: flags.DryRun = False,
    *,
    options: Any,
) -> None:
    """Run a built-in benchmark.

    The task's baselines run beside the models, unless only baselines are named. With no --data the
    questions are saiten's own, and the scores are not comparable with published ones.
    """
    from saiten.api.bench import export_questions, plan_task, prepare_task
    from saiten.api.options import CheckedOptions
    from saiten.api.running import estimate_cost, execute
    from saiten.core import SetupError
    from saiten.report.plain import plain
    from saiten.report.terminal import estimate_view

    if export:
        if sheets or options["models"] or dry_run:
            raise SetupError("--export only writes the questions. Grade in a second command.")
        drawn = {name: options[name] for name in ("limit", "seed", "lang")}
        count = export_questions(task, export, data or (), **drawn)
        line = f"Wrote {count:,} questions to {export}. To grade it, change --export to --sheet."
        if as_json:
            print_json({"questions": count, "file": str(export)})
        else:
            print_view(plain(line))
        return
    checked = CheckedOptions.of(options)
    with aside():
        chosen, prepared = prepare_task(task, data or (), checked, prompt, ask, candidates)
        plan = plan_task(chosen, prepared, checked, sheets or (), not no_baselines)
    if not dry_run:
        with aside():
            summary = execute(plan, checked, chosen.conclude)
        # Several models' misses would push the scores off the screen. Errors are always shown.
        examples = len(summary.results) == 1 or any(result.error for result in summary.results)
        conclude(summary, as_json, show, examples)
    with aside():
        estimate = estimate_cost(plan, checked)
    print_dry_run(estimate, estimate_view, as_json)
