"""A recipe follows what a grader decides by, with no one raising a version."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from fakes import ScriptedModel

import saiten
from saiten.graders import GRADERS, base
from saiten.loading.provenance import provenance
from saiten.mutations import MUTATIONS

SOURCE = Path(saiten.__file__).parent
PRINT_RECIPES = """
import json, sys, saiten
names = ("exact", "number", "math", "translation", "faithfulness")
print(json.dumps({name: saiten.load_grader(name).recipe for name in names}))
assert not {"torch", "sudachipy", "wordfreq", "sympy"} & set(sys.modules)
"""


def recipes(folder):
    command = [sys.executable, "-c", PRINT_RECIPES]
    env = {**os.environ, "PYTHONPATH": str(folder), "SAITEN_SIZE": "large"}
    return json.loads(subprocess.check_output(command, env=env, cwd=folder))


@pytest.fixture(scope="module")
def shipped():
    return recipes(SOURCE.parent)


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SOURCE, tmp_path / "saiten", ignore=shutil.ignore_patterns("*.pyc"))


@pytest.mark.parametrize(
    ("file", "moved"),
    [
        ("text/numbers/units.toml", {"number", "math", "translation", "faithfulness"}),
        ("graders/translation/data/small.npz", {"translation"}),
        ("graders/math/worker.py", {"math"}),
        ("graders/wording/plain.toml", set()),
    ],
)
def test_an_edit_moves_the_recipes_of_the_graders_that_read_the_file(shipped, copy, file, moved):
    with (copy / file).open("ab") as edited:
        edited.write(b"\n")
    assert {name for name, now in recipes(copy.parent).items() if now != shipped[name]} == moved


def test_another_folder_and_other_line_endings_move_no_recipe(shipped, copy):
    for path in copy.rglob("*.*"):
        if path.suffix != ".npz":
            path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    (copy / "text/numbers/._units.toml").write_text("macOS leaves these on some disks.")
    assert json.dumps(recipes(copy.parent)) == json.dumps(shipped)


def test_a_new_dictionary_moves_the_recipes_of_the_graders_that_use_it(shipped, tmp_path):
    (tmp_path / "saiten").symlink_to(SOURCE)
    (newer := tmp_path / "wordfreq-99.dist-info").mkdir()
    (newer / "METADATA").write_text("Name: wordfreq\nVersion: 99\n")
    now = recipes(tmp_path)
    assert now["translation"]["libraries"]["wordfreq"] == "99"
    assert now["number"] == shipped["number"]


def test_every_rule_file_and_library_of_the_graders_and_mutations_is_found():
    targets = [*GRADERS.builtin.values(), *MUTATIONS.builtin.values()]
    found = provenance("saiten.text.sounds.search", *(t.partition(":")[0] for t in targets))
    files = {
        path.relative_to(SOURCE).as_posix()
        for layer in ("graders", "mutations", "neural", "text")
        for path in (SOURCE / layer).rglob("[!.]*.*")
        # A judge's prompt has a digest of its own, and feedback decides nothing.
        if path.suffix not in (".py", ".pyc") and not {"prompts", "wording"} & set(path.parts)
    }
    assert files == found["rules"].keys() - {"code"}
    assert [name for name, version in found["libraries"].items() if not version] == []


def test_a_users_grader_keeps_its_recipe():
    class Mine(saiten.BaseGrader):
        kind = "mine"

        async def mark(self, case, answer):
            return saiten.Verdict("pass")

    assert Mine().recipe == {"type": "mine", "version": 1, "options": {}}


@pytest.mark.parametrize("fresh", [False, True])
def test_new_rules_resume_an_audit_and_ask_the_judge_nothing_again(monkeypatch, fresh):
    cases = [{"input": "How many?", "reference": f"There are {n} cats."} for n in (3, 4)]
    verdict = {"explanation": "Fine.", "verdict": "pass"}

    def audit(judge, **options):
        return saiten.audit(cases, "criterion:Right?", judge=judge, concurrency=1, **options)

    class Judge(ScriptedModel):
        recipe = {"model": "judge"}  # noqa: RUF012

    first, second = Judge(verdict, verdict, saiten.SetupError("Stop.")), Judge(verdict)
    with pytest.raises(saiten.SetupError):
        audit(first, fresh=fresh)
    for module in (base, sys.modules["saiten.engine.audit.run"]):
        monkeypatch.setattr(module, "provenance", lambda *modules: {"rules": {"code": "new"}})
    assert audit(second).spending[0].reused >= 2
    assert not any(request in second.requests for request in first.requests[:2])
    now, before = (run.recipe for run in saiten.runs())
    assert "mutations/data/typos.toml" in before["mutations"]["rules"]
    assert now["graders"] != before["graders"]
