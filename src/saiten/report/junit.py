"""JUnit XML, for a CI system's test tab.

`unsure` is a skipped test. A gate is one more test, which fails unless the gate passed, so that
a run full of skips cannot look green.
"""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from saiten.core import Trial
from saiten.engine.summary import StoredRun
from saiten.report.cases import needs_attention
from saiten.report.plain import printable
from saiten.tables.export import reasons_of

_COUNTED = {"failure": "failures", "error": "errors", "skipped": "skipped"}


def junit(summary: StoredRun, trials: Iterable[Trial], conclusion: str | None) -> str:
    """A test suite for each model and grader, and a test for each verdict."""
    root = Element("testsuites", name=printable(summary.title))
    suites: dict[str, Element] = {}

    def add_test(suite: str, name: str) -> Element:
        if suite not in suites:
            suites[suite] = SubElement(root, "testsuite", name=printable(suite))
        return SubElement(
            suites[suite], "testcase", classname=printable(suite), name=printable(name)
        )

    for trial in trials:
        verdict, edit = trial.verdict, trial.edit
        name = [trial.row.id, edit and edit.kind, trial.repeat and f"try {trial.repeat + 1}"]
        suite = " · ".join(filter(None, (trial.model, trial.grader)))
        test = add_test(suite, " · ".join(part for part in name if part))
        if needs_attention(trial):
            tag = {"unsure": "skipped", "error": "error"}.get(verdict.outcome, "failure")
            said = f"{verdict.outcome}, but should {edit.expects}" if edit else verdict.outcome
            reasons = " ".join(reasons_of(verdict.explanation, verdict.findings))
            fault = SubElement(test, tag, message=printable(f"{said}. {reasons}".strip()))
            fault.text = printable(f"Input: {trial.row.case.input}\nAnswer: {trial.answer.text}")
    if summary.gate:
        test = add_test("gate", "gate")
        if summary.gate != "pass":
            SubElement(test, "failure", message=printable(conclusion or summary.gate))
    for holder in (root, *suites.values()):
        holder.set("tests", str(len(holder.findall(".//testcase"))))
        for tag, attribute in _COUNTED.items():
            holder.set(attribute, str(len(holder.findall(f".//{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
