"""`python:` and `baseline/`: models that are plain code."""

from pkgutil import resolve_name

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
    model: Model = resolve_name("saiten.models.baselines:load_baseline")(spec.target)
    if settings.judge:
        raise SetupError(f"{spec.label} does not read prompts, so it cannot be a judge.")
    if spec.name:
        model.name = spec.name
    return model
