"""Batching, padding and the shared opening change no logit. The models are tiny and random."""

import pytest

from saiten.neural import generation_prefixes
from saiten.neural.generation_batch import BatchDecoder
from saiten.neural.generation_choices import ChoiceTree
from saiten.neural.reader import precision

pytestmark = [pytest.mark.local, pytest.mark.filterwarnings("error::FutureWarning")]

SIZE = {"vocab_size": 50, "hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2}
HEADS = {"num_attention_heads": 2, "num_key_value_heads": 1, "initializer_range": 0.5}
BATCHES = [
    [[1, 2, 3, 4, 5, 6], [1, 2, 3, 9], [1, 2, 3, 7, 7, 7, 7, 8]],
    [[1, 2, 8, 8, 8], [1, 2, 8, 9]],
    [[1, 2, 8, 4, 4, 4]],
    [[5], [6, 7]],
]


def tiny(family="llama", **more):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    torch.manual_seed(0)
    config = AutoConfig.for_model(family, **SIZE | HEADS | more)
    return AutoModelForCausalLM.from_config(config).eval().requires_grad_(False)


@pytest.mark.parametrize("one_by_one", [True, False], ids=["as on a CPU", "as on a GPU"])
@pytest.mark.parametrize(("family", "more"), [("llama", {}), ("mistral", {"sliding_window": 3})])
def test_each_row_gets_the_logits_that_it_would_alone(family, more, one_by_one):
    import torch

    model = tiny(family, **more)
    stepper = BatchDecoder(model)
    stepper._one_by_one = one_by_one

    def check(logits, prompts):
        alone = [model(torch.tensor([prompt])).logits[0, -1] for prompt in prompts]
        torch.testing.assert_close(logits, torch.stack(alone), atol=1e-3, rtol=1e-3)

    with torch.inference_mode():
        for prompts in BATCHES:
            check(torch.stack(list(stepper.peek(prompts))), prompts)
            check(stepper.start(prompts), prompts)
            everyone = list(range(len(prompts)))
            check(stepper.advance(everyone, [11] * len(prompts)), [[*p, 11] for p in prompts])
            check(stepper.advance(everyone[-1:], [12]), [[*prompts[-1], 11, 12]])
            stepper.finish()


def tokens_read(model):
    counts = []
    model.get_input_embeddings().register_forward_pre_hook(
        lambda _, given: counts.append(given[0].numel())
    )
    return counts


def test_two_judges_that_take_turns_each_read_their_instructions_once():
    model = tiny()
    stepper, counts = BatchDecoder(model), tokens_read(model)
    one, other = [1] * 30, [2] * 20
    for case in (5, 6, 7):
        stepper.start([[*one, case, 9], [*other, case, case, 9]])
    assert sum(counts) == 30 + 20 + 3 * (2 + 3)


def test_past_its_limit_the_cache_keeps_only_the_last_prompt(monkeypatch):
    monkeypatch.setattr(generation_prefixes, "_BYTES_KEPT", 1)
    model = tiny()
    cache, counts = generation_prefixes.PrefixCache(model), tokens_read(model)
    for tokens in ((1, 2, 3), (1, 2, 3, 4), (5, 6), (1, 2, 3)):
        cache.read(tokens)
    assert counts == [3, 1, 2, 3]


def test_choices_that_begin_alike_are_told_apart_where_they_part():
    import torch

    choices = ChoiceTree([(0, 1, 4), (0, 2, 3, 4), (0, 2, 1, 4)])
    first, second = torch.tensor([[9.0, 1, 3, 9, 9], [9, 1, 9, 2, 9]]).log()
    assert list(choices.forks) == [(0,), (0, 2)]
    found = choices.probabilities({(0,): first, (0, 2): second})
    assert found == pytest.approx([1 / 4, 1 / 2, 1 / 4])


def test_int8_layers_give_nearly_the_logits_of_float():
    import torch

    from saiten.neural.quantisation import quantise

    if precision() != "int8":
        pytest.skip("int8 needs an x86 CPU")
    sizes = {"hidden_size": 64, "intermediate_size": 96, "initializer_range": 0.1}
    model, prompts = tiny(attention_bias=True, **sizes), torch.arange(20).view(2, 10)
    model.model.layers[0].self_attn.v_proj.bias.fill_(1)
    exact = model(prompts).logits
    rounded = quantise(model)(prompts).logits
    assert 0 < (rounded - exact).norm() / exact.norm() < 0.08
