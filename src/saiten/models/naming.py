"""From a model's name to a model."""

from pathlib import Path

from saiten.core import Model
from saiten.loading.catalog import Catalog
from saiten.loading.validation import validate
from saiten.models.spec import DEFAULT_TIMEOUT, ModelSpec, Settings

PROVIDERS = Catalog(
    "provider",
    {
        "openai": "saiten.models.providers.openai:OpenAIModel",
        "azure": "saiten.models.providers.azure:AzureModel",
        "anthropic": "saiten.models.providers.anthropic:AnthropicModel",
        "gemini": "saiten.models.providers.gemini:GeminiModel",
        "ollama": "saiten.models.providers.ollama:OllamaModel",
        "hf": "saiten.models.providers.hf:LocalModel",
        "baseline": "saiten.models.providers.code:baseline",
        "python": "saiten.models.providers.code:function",
    },
)


def load_model(
    spec: ModelSpec | str,
    *,
    judge: bool = False,
    concurrency: int = 8,
    timeout: float = DEFAULT_TIMEOUT,
    base: Path = Path(),
    dry_run: bool = False,
) -> Model:
    """Make the model that `spec` names, or raise `SetupError`. Nothing is contacted or loaded yet.

    `concurrency` caps its calls in flight, and `timeout` is in seconds for each attempt.
    """
    named = spec if isinstance(spec, ModelSpec) else validate(ModelSpec, spec, "Model")
    provider = PROVIDERS.load(named.provider)
    model: Model = provider(named, Settings(judge, concurrency, timeout, base, dry_run))
    return model
