"""`python:` and `baseline/`: models that are plain code."""

from saiten.core import Model, SetupError
from saiten.loading.usercode import UserCode
from saiten.models.function import FunctionModel
from saiten.models.spec import ModelSpec, Settings


def function(spec: ModelSpec, settings: Settings) -> Model:
    """The user's function."""
    code = UserCode.load(spec.target, settings.base)
    return FunctionModel(code, name=spec.label, params=spec.params, timeout=settings.timeout)


def baseline(spec: ModelSpec, settings: Settings) -> Model:
    """A built-in reference solver."""
    from saiten.models.baselines import load_baseline

    if settings.judge:
        raise SetupError(f"{spec.label} does not read prompts, so it cannot be a judge.")
    model = load_baseline(spec.target, spec.params, settings.base)
    if spec.name:
        model.name = spec.name
    return model
