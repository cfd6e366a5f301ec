import pytest

from saiten.core import SetupError
from saiten.loading.validation import validate
from saiten.models import ModelSpec, load_model


@pytest.mark.parametrize(
    ("text", "provider", "target"),
    [
        ("openai/some-model", "openai", "some-model"),
        (" OpenAI:ft:base:org ", "openai", "ft:base:org"),
        ("ollama/qwen3:8b", "ollama", "qwen3:8b"),
        ("hf:Org/Name", "hf", "Org/Name"),
        ("python:src/app.py:answer", "python", "src/app.py:answer"),
    ],
)
def test_a_name_splits_at_its_first_separator(text, provider, target):
    spec = ModelSpec.model_validate(text)
    assert (spec.provider, spec.target) == (provider, target)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("some-model", "provider/name"),
        ("openai/", "provider/name"),
        ("antropic/x", "Did you mean 'anthropic'"),
        ("openai/x", "set OPENAI_API_KEY"),
        ("anthropic/x", "set ANTHROPIC_API_KEY"),
        ("gemini/x", "set GOOGLE_API_KEY"),
        ("azure/x", "AZURE_OPENAI_ENDPOINT"),
        ("hf/./nowhere", "not a folder"),
        (ModelSpec(model="hf/a/b", params={"temprature": 0}), "Did you mean 'temperature'"),
        (ModelSpec(model="openai/x", base_url="localhost:8080/v1"), "http://HOST"),
        (ModelSpec(model="ollama/x", params={"stream": True}), "not a sampling setting"),
    ],
)
def test_a_model_that_cannot_work_is_refused_in_one_line(spec, words):
    with pytest.raises(SetupError, match=words) as caught:
        load_model(spec)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("key", ["sk-abc123-secret", "gsk_abc123secret"])
def test_a_key_pasted_in_place_of_its_variable_is_not_repeated(key):
    with pytest.raises(SetupError) as caught:
        load_model(validate(ModelSpec, {"model": "openai/x", "api_key_env": key}, "suite"))
    assert "abc123" not in str(caught.value)


def test_a_damaged_key_is_refused_unseen(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-abc123\nsecret")
    with pytest.raises(SetupError, match=r"^OPENAI_API_KEY holds characters that no key has"):
        load_model("openai/x")


def test_a_label_replaces_the_name():
    assert load_model("ollama:small").name == "ollama/small"
    assert load_model(ModelSpec(model="ollama/small", name="before")).name == "before"


def test_a_baseline_cannot_judge():
    with pytest.raises(SetupError, match="cannot be a judge"):
        load_model("baseline/dictionary", judge=True)


@pytest.mark.parametrize("model", ["ollama/small", "hf/some/model"])
def test_local_judges_default_to_temperature_zero(model):
    warm = ModelSpec(model=model, params={"temperature": 0.7})
    assert load_model(model, judge=True).recipe["params"] == {"temperature": 0}
    assert load_model(warm, judge=True).recipe["params"] == {"temperature": 0.7}
    assert load_model(model).recipe["params"] == {}
