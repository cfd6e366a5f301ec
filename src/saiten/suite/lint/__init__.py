"""Checks of tool definitions: what a model needs to be told, and what a provider accepts."""

from collections.abc import Iterator, Sequence

from saiten.core import Lang, SetupError, Tool, did_you_mean
from saiten.models.dialects import DIALECTS
from saiten.suite.lint.descriptions import check_description
from saiten.suite.lint.faults import LintFault, LintFinding, LintReport
from saiten.suite.lint.parameters import check_parameters
from saiten.suite.lint.validity import check_provider, check_request, check_schema
from saiten.text.wording import Wording

__all__ = ["LintFinding", "LintReport", "lint_tools"]


def lint_tools(
    requests: Sequence[Sequence[Tool]], provider: str | None = None, lang: Lang = "en"
) -> LintReport:
    """Every finding, tool by tool. Each of `requests` holds tools that are sent together.

    With no `provider`, no provider's rules are applied.
    """
    if provider is not None and provider not in DIALECTS:
        raise SetupError(f"Unknown provider '{provider}'. {did_you_mean(provider, DIALECTS)}")
    say = Wording("saiten.suite.lint", "lint", lang)
    distinct = {repr(tool): tool for tools in requests for tool in tools}.values()
    findings = [
        fault.finding(tool.name, say) for tool in distinct for fault in _faults(tool, provider)
    ]
    if provider:
        shared = (fault for tools in requests for fault in check_request(tools, provider))
        findings += dict.fromkeys(fault.finding("", say) for fault in shared)
    return LintReport(len(distinct), provider, tuple(findings))


def _faults(tool: Tool, provider: str | None) -> Iterator[LintFault]:
    yield from check_description(tool.description)
    broken = list(check_schema(tool.parameters))
    yield from broken
    # The other checks rely on every keyword having the type that it should.
    if not any(fault.rule == "invalid-schema" for fault in broken):
        yield from check_parameters(tool.parameters)
        if provider:
            yield from check_provider(tool, provider)
