"""Models by name. No SDK is imported until a model is asked something."""

from saiten.models.function import FunctionModel
from saiten.models.naming import PROVIDERS, load_model
from saiten.models.spec import DEFAULT_TIMEOUT, ModelSpec, Price, Settings
from saiten.models.tools import read_tools

__all__ = [
    "DEFAULT_TIMEOUT",
    "PROVIDERS",
    "FunctionModel",
    "ModelSpec",
    "Price",
    "Settings",
    "load_model",
    "read_tools",
]
