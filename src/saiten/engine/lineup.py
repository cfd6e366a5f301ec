"""A run's graders: those named for the whole run, and those that cases name for themselves."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from saiten import __version__
from saiten.core import DataError, Grader, Row, SetupError
from saiten.core.serial import digest
from saiten.engine.identity import Identities
from saiten.graders.base import Setting
from saiten.suite.graders import GraderSpec, may_name_grader, read_grader, unique_names
from saiten.suite.plan import Plan
from saiten.tables.cases import case_file_of

if TYPE_CHECKING:
    from saiten.graders.tuned.grader import Tuned

_HOW = "Name one with -g, as in -g exact, or with 'graders:'."


@dataclass
class BuiltGrader:
    """A built grader. `kept_as` goes into the keys of its verdicts, where they are kept."""

    spec: GraderSpec
    grader: Grader
    kept_as: tuple[str, ...] | None


class Lineup:
    """Cases' own graders of one name make one result, whatever options each case gives."""

    def __init__(self, plan: Plan, setting: Setting, identities: Identities) -> None:
        self._setting, self._identities = setting, identities
        self.notes: list[str] = []
        self._default = _by_name([self._build(spec) for spec in plan.graders])
        self._built: dict[str, list[BuiltGrader]] = {}
        file = case_file_of(plan.rows)
        self._base = file.folder if file else Path()
        rows = plan.rows if file and "graders" in file.columns.fields else ()
        self._reads_own = any(may_name_grader(item) for row in rows for item in row.graders)
        if not self._reads_own and any(row.graders for row in rows):
            self.notes.append("The column 'graders' names no grader, and was read as a tag.")
        if not (self._default or self._reads_own):
            raise SetupError(f"No grader. {_HOW}")
        self.named = self._gather(rows if self._reads_own else ())

    def __iter__(self) -> Iterator[tuple[str, BuiltGrader]]:
        return ((name, entry) for name, entries in self.named.items() for entry in entries)

    def of(self, row: Row, names: Sequence[str] | None = None) -> dict[str, BuiltGrader]:
        """The graders that a row is due, by the names that results use: all, or those `names`."""
        entries = self._default
        if row.graders and self._reads_own:
            entries = _by_name([e for item in row.graders for e in self._own(item, row.place)])
        return {name: entries[name] for name in names} if names else entries

    def add(self, name: str, spec: GraderSpec) -> Grader:
        """One more grader, for the jobs that name it."""
        self._default[name] = entry = self._build(spec)
        self.named[name] = [entry]
        return entry.grader

    def recipe(self, name: str) -> Mapping[str, Any]:
        """All that affects the verdicts of one result."""
        recipes = {digest(e.grader.recipe): e.grader.recipe for e in self.named[name]}
        first, *others = recipes.values()
        if not others:
            return first
        kind = {key: first[key] for key in ("type", "version") if key in first}
        return kind | {"cases": [recipes[key] for key in sorted(recipes)]}

    def _gather(self, rows: Iterable[Row]) -> dict[str, list[BuiltGrader]]:
        used: dict[str, dict[int, BuiltGrader]] = {}
        for row in rows:
            if not (entries := self.of(row)):
                raise DataError(f"{row.place}: this case has no grader of its own. {_HOW}")
            for name, entry in entries.items():
                used.setdefault(name, {})[id(entry)] = entry
        if not used:
            return {name: [entry] for name, entry in self._default.items()}
        idle = [name for name, e in self._default.items() if id(e) not in used.get(name, ())]
        if idle:
            self.notes.append(f"Every case has its own graders, in place of {', '.join(idle)}.")
        return {name: [*used[name].values()] for name in self._default | used if name in used}

    def _own(self, item: Any, place: str) -> list[BuiltGrader]:
        key = repr(item)
        if key not in self._built:
            self._built[key] = [self._build(spec) for spec in read_grader(item, self._base, place)]
        return self._built[key]

    def _build(self, spec: GraderSpec) -> BuiltGrader:
        grader = spec.build(self._setting)
        if spec.change:
            self.notes += cast("Tuned", grader).notes(spec.name or spec.type)
        if not grader.costly:
            return BuiltGrader(spec, grader, None)
        own = signature(grader.recipe)
        return BuiltGrader(spec, grader, (__version__, own, self._identities.of(grader, own)))


def signature(recipe: Mapping[str, Any]) -> str:
    """A short name for all that affects a grader's verdicts. The run's recipe has it in full."""
    return f"{recipe.get('type')}|v{recipe.get('version', 1)}|{digest(recipe)[:10]}"


def _by_name(entries: Sequence[BuiltGrader]) -> dict[str, BuiltGrader]:
    names = unique_names("grader", [(entry.spec.name, entry.spec.type) for entry in entries])
    return dict(zip(names, entries, strict=True))
