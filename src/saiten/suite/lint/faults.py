"""What the checks find, and the report that holds it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from saiten.models.dialects import Path
from saiten.text.wording import Wording

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class LintFinding:
    """`path` leads to the schema concerned, as in `properties.city`, and is empty for the tool.

    `tool` is empty where the finding is about all the tools together.
    """

    tool: str
    rule: str
    severity: Severity
    path: str
    message: str
    fix: str


@dataclass(frozen=True)
class LintReport:
    """An `error` breaks a rule that can be checked exactly; a `warning` comes from a heuristic."""

    tools: int
    provider: str | None
    findings: tuple[LintFinding, ...]

    def count(self, severity: Severity) -> int:
        """How many findings have this severity."""
        return sum(finding.severity == severity for finding in self.findings)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "tools": self.tools,
            "provider": self.provider,
            "errors": self.count("error"),
            "warnings": self.count("warning"),
            "findings": [asdict(finding) for finding in self.findings],
        }


@dataclass(frozen=True)
class LintFault:
    """A finding before it is put into words. `fields` fill in the wording of its rule."""

    rule: str
    path: Path = ()
    fields: Mapping[str, object] = field(default_factory=dict)
    severity: Severity = "warning"

    def finding(self, tool: str, say: Wording) -> LintFinding:
        """The finding, in the language of `say`."""
        message, fix = (say(self.rule + part, **self.fields) for part in ("", "-fix"))
        path = ".".join(map(str, self.path))
        return LintFinding(tool, self.rule, self.severity, path, message, fix)
