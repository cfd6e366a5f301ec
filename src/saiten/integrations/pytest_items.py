"""A suite file as pytest's items: its run, and its audit if it declares one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from saiten.api.auditing import audit
from saiten.api.running import run
from saiten.core import SaitenError
from saiten.report.audit import audit_view
from saiten.report.plain import as_text
from saiten.report.terminal import summary_view
from saiten.suite.file import load_suite
from saiten.tables.cases import CaseFile


class SuiteTests(pytest.File):
    """One suite."""

    def collect(self) -> Iterator[pytest.Item]:
        """A suite that has only references and an `audit` has nothing to run."""
        try:
            plan = load_suite(self.path)
        except SaitenError as error:
            raise self.CollectError(str(error)) from None
        if plan is None:
            raise self.CollectError(f"{self.path}: a suite needs 'cases:' and 'graders:'.")
        answered = plan.models or (isinstance(plan.rows, CaseFile) and plan.rows.has_answers)
        if answered or not plan.audit:
            yield _RunTest.from_parent(self, name="run")
        if plan.audit:
            yield _AuditTest.from_parent(self, name="audit")


class _Test(pytest.Item):
    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}::{self.name}"

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, SaitenError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)


class _RunTest(_Test):
    def runtest(self) -> None:
        summary = run(self.path, progress=False)
        # With no gate the command exits 0 whatever the score, but a test must be able to fail.
        ungated = summary.gate is None and any(r.passed < r.total for r in summary.results)
        if summary.exit_status or ungated:
            pytest.fail(as_text(summary_view(summary)), pytrace=False)


class _AuditTest(_Test):
    def runtest(self) -> None:
        summary = audit(self.path, progress=False)
        if summary.gate != "pass":
            pytest.fail(as_text(audit_view(summary)), pytrace=False)
