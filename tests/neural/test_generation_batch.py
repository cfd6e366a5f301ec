"""Batching, padding and the shared opening change no logit. The models are tiny and random."""

import pytest

from saiten.neural.generation_batch import Stepper

pytestmark = [pytest.mark.local, pytest.mark.filterwarnings("error::FutureWarning")]

SIZE = {"vocab_size": 50, "hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2}
HEADS = {"num_attention_heads": 2, "num_key_value_heads": 1, "initializer_range": 0.5}
BATCHES = [
    [[1, 2, 3, 4, 5, 6], [1, 2, 3, 9], [1, 2, 3, 7, 7, 7, 7, 8]],
    [[1, 2, 8, 8, 8], [1, 2, 8, 9]],
    [[1, 2, 8, 4, 4, 4]],
    [[5], [6, 7]],
]


@pytest.mark.parametrize(("family", "more"), [("llama", {}), ("mistral", {"sliding_window": 3})])
def test_each_row_gets_the_logits_that_it_would_alone(family, more):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    torch.manual_seed(0)
    config = AutoConfig.for_model(family, **SIZE, **HEADS, **more)
    model = AutoModelForCausalLM.from_config(config).eval()
    stepper = Stepper(model)

    def check(logits, prompts):
        alone = [model(torch.tensor([prompt])).logits[0, -1] for prompt in prompts]
        torch.testing.assert_close(logits, torch.stack(alone), atol=1e-3, rtol=1e-3)

    with torch.inference_mode():
        for prompts in BATCHES:
            check(stepper.start(prompts), prompts)
            everyone = list(range(len(prompts)))
            check(stepper.advance(everyone, [11] * len(prompts)), [[*p, 11] for p in prompts])
            check(stepper.advance(everyone[-1:], [12]), [[*prompts[-1], 11, 12]])
            stepper.finish()
