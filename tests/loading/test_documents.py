import pytest

from saiten import DataError, SetupError
from saiten.loading import extras
from saiten.loading.documents import parse_yaml, read_document
from saiten.loading.usercode import UserCode


def test_yaml_is_read_by_version_1_2():
    data = parse_yaml("a: no\nb: 1:30\nc: 2026-01-02\nd: 0.5\ne: true\nf:", "x")
    assert data == {"a": "no", "b": "1:30", "c": "2026-01-02", "d": 0.5, "e": True, "f": None}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: !!python/object/apply:os.getcwd []", "tags"),
        ("a: 1\na: 2", "line 2: the key 'a' appears twice"),
        ("prompt: {{ input }}", "quotes"),
        ("a: b: c", "line 1"),
        ("[" * 5000, "nested too deeply"),
        ("a: &a [*a]", "nested too deeply"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12)),
            "expands to more than",
        ),
    ],
    ids=range(7),
)
def test_bad_yaml_is_refused_with_its_cause(text, cause):
    with pytest.raises(DataError, match=cause):
        parse_yaml(text, "x")


def test_bad_json_names_the_place(write):
    with pytest.raises(DataError, match=r"a\.json: not JSON.*line 2"):
        read_document(write("a.json", '{"a":\n}'))


@pytest.mark.parametrize(
    ("source", "spec", "cause"),
    [
        ("def grade(): ...", "a.py:grad", "Did you mean 'grade'"),
        ("import not_installed", "a.py:f", "ModuleNotFoundError"),
        ("", "b.py:f", "no such file"),
        ("", "a.py", "python:FILE.py:FUNCTION"),
    ],
)
def test_user_code_that_cannot_load_says_why(write, source, spec, cause):
    write("a.py", source)
    with pytest.raises(SetupError, match=cause):
        UserCode.load(spec)


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(extras, "has_extra", lambda extra: False)
    with pytest.raises(SetupError, match=r"The quiz needs the 'web' extra.*\[web\]"):
        extras.require("web", "The quiz")
