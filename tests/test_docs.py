"""The examples in the docs run, and their links lead somewhere.

A page's fenced blocks run from top to bottom in one folder. `file=NAME` saves a block; `run`
executes it, and `run=N` expects exit status N.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.md")])
BLOCK = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def named(page):
    return str(page.relative_to(ROOT))


def blocks(page):
    for language, info, body in BLOCK.findall(page.read_text("utf-8")):
        yield language, dict(word.partition("=")[::2] for word in info.split()), body


def shell(script, cli):
    """Plain saiten commands run in this process, which saves loading saiten for each."""
    status = 0
    for line in script.replace("\\\n", " ").splitlines():
        if not (words := shlex.split(line, comments=True)):
            continue
        assert status == 0
        if words[0] == "saiten" and not {"|", ">", "&&"} & set(words):
            done = cli(*words[1:])
            status = done.exit_code
            print(line, done.output, sep="\n")
        else:
            path = f"PATH={shlex.quote(str(Path(sys.executable).parent))}:$PATH"
            status = subprocess.run(["sh", "-ec", f"{path}; {line}"], check=False).returncode
    return status


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any("run" in info for _, info, _ in blocks(page))], ids=named
)
def test_examples_run(page, tmp_path, cli, write):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    namespace = {"__name__": "__main__"}
    for language, info, body in blocks(page):
        if "file" in info:
            write(info["file"], body)
        if "run" in info and language == "python":
            exec(compile(body, named(page), "exec"), namespace)
        elif "run" in info:
            assert shell(body, cli) == int(info["run"] or 0), body


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs, link


def test_the_traces_name_code_that_exists():
    source = ROOT / "src/saiten"
    defined = {path.stem for path in source.rglob("*")}
    for path in source.rglob("*.py"):
        defined.update(re.findall(r"\b(?:class|def) (\w+)", path.read_text("utf-8")))
    page = (ROOT / "docs/development.md").read_text("utf-8")
    traces = "".join(part for part in page.split("\n## ") if part.startswith("One answer"))
    names = re.findall(r"`([A-Z]\w+|\w+(?:\.\w+)+)`", traces)
    assert names
    assert [name for name in names if not defined.issuperset(name.split("."))] == []
