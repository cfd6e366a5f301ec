"""`grade` for a form's export and a deck."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Unpack

from saiten.api.options import CheckedOptions, Options
from saiten.api.running import Graders, execute
from saiten.core import SetupError
from saiten.engine.forms import RuledSpec, form_notes, form_rows
from saiten.engine.marking import Rulings
from saiten.engine.summary import Summary
from saiten.report.forms import write_marked_form
from saiten.report.marksheets import sheet_wording
from saiten.store import store_folder
from saiten.store.quiz import stored_rulings
from saiten.suite.plan import Plan
from saiten.tables.decks import Deck, open_deck
from saiten.tables.forms import read_form
from saiten.tables.writing import check_target


def grade_form(
    responses: str | Path,
    deck: str | Path,
    graders: Graders | None = None,
    **options: Unpack[Options],
) -> Summary:
    """Mark a form's export against a deck, with `translation` unless `graders` are given.

    The marked workbook goes to `output`, or to a new file beside the responses; an `output` that
    is not .xlsx gets the trials instead. `columns` are the deck's, `worksheet` is the responses',
    and `limit` counts responses. Rulings made in a quiz with the same store apply.
    """
    checked = CheckedOptions.of(options)
    if checked.models is not None:
        raise SetupError("grade asks no model. Use run, or name a judge.")
    if not checked.header:
        raise SetupError("--no-header does not go with --deck: the headers name the questions.")
    if checked.seed is not None:
        raise SetupError("--seed does not apply with --deck. --limit takes the first responses.")
    if checked.where or checked.only_failed:
        raise SetupError("--deck marks every answer, so it takes no --where or --only-failed.")
    responses, deck = Path(responses), Path(deck)
    source = open_deck(deck, checked.columns)
    questions = Deck(deck.stem, source)
    form = read_form(responses, questions, checked.worksheet)
    form = replace(form, responses=form.responses[: checked.limit])
    rulings = Rulings(
        ruling
        for ruling in stored_rulings(store_folder(checked.store))
        if questions.by_sentence(ruling.input)
    )

    targets = checked.output or (_unused_name(responses),)
    for target in targets:
        check_target(target, inputs=(responses, deck))
    workbooks = [target for target in targets if target.suffix.lower() == ".xlsx"]
    others = tuple(target for target in targets if target not in workbooks)
    checked = checked.model_copy(update={"limit": None, "output": others})
    notes = [*form_notes(form, questions), *form.notes, *source.notes]
    notes += [f"Marked workbook: {target}" for target in workbooks]
    rows = list(form_rows(form, rulings))
    plan = Plan(str(responses), rows, kind="grade", notes=tuple(notes), files=(responses, deck))
    plan = checked.over(plan, graders or "translation")
    if any(rulings):
        reason = sheet_wording(plan.lang)("by-ruling")
        ruled = (RuledSpec(**vars(spec), rulings=rulings, reason=reason) for spec in plan.graders)
        plan = replace(plan, graders=tuple(ruled))

    summary = execute(plan, checked)
    for target in workbooks:
        write_marked_form(target, form, summary.trials(), plan.lang)
    return summary


def _unused_name(responses: Path) -> Path:
    # The teacher may have settled the △ of an earlier workbook by hand.
    names = (f"{responses.stem}-marked{f'-{n}' if n > 1 else ''}.xlsx" for n in count(1))
    return next(path for path in map(responses.with_name, names) if not path.exists())
