"""The CPU time of saiten's own model code, beside plain transformers in float32 on the same work.

    python benchmarks/beside_transformers.py

Each line is one piece of `saiten.neural`, which is worth keeping while its ratio is well under 1.
`same` is the share of results that both sides agree on. Loading is in neither time.
"""

import asyncio
import json
import time

from saiten.core import Message
from saiten.neural import entailment, loading, reader
from saiten.neural.generation import GenerationRequest, load_generator
from saiten.neural.generation_sampling import Sampling

THINGS = ("cat", "train", "old river", "teacher", "red apple", "storm", "small shop", "garden")
PLACES = ("in Kyoto", "near the station", "that we saw last week", "behind the school on the hill")
RULES = " ".join(
    f"Rule {n}: an answer about the {x} must be true." for n, x in enumerate(THINGS * 4)
)
NEW_TOKENS = 24
VERDICTS = ("pass", "fail")


def report(piece, ours, plain):
    seconds, results = [], []
    for work in (ours, plain):
        started = time.process_time()
        results.append(work())
        seconds.append(time.process_time() - started)
    same = [a == b for a, b in zip(*results, strict=True)]
    figures = {"saiten_s": seconds[0], "plain_s": seconds[1], "ratio": seconds[0] / seconds[1]}
    figures["same"] = sum(same) / len(same)
    print(json.dumps({"piece": piece} | {k: round(v, 2) for k, v in figures.items()}), flush=True)


def classifying():
    model = loading.load_model(entailment.MODEL, "AutoModelForSequenceClassification")
    tokenizer, own = loading.load_tokenizer(entailment.MODEL), entailment.Entailment()

    def ours(pairs):
        found = asyncio.run(own.relate(pairs))
        return [max(each._fields, key=each._asdict().get) for each in found]

    def plain(pairs):
        labels = []
        for at in range(0, len(pairs), 16):
            batch = tokenizer(pairs[at : at + 16], padding=True, return_tensors="pt")
            labels += [model.config.id2label[n] for n in model(**batch).logits.argmax(1).tolist()]
        return labels

    ours([("Warm.", "Up.")]), plain([("Warm.", "Up.")])
    short = [(f"The {x} {y} is old.", f"The {x} is new.") for y in PLACES for x in THINGS]
    long = [(f"{RULES[:800]} {premise}", claim) for premise, claim in short[:8]]
    report("deberta: sentences", lambda: ours(short), lambda: plain(short))
    report("deberta: passages", lambda: ours(long), lambda: plain(long))
    table = model.get_input_embeddings().weight
    print(json.dumps({"piece": "word_table", "saved_mb_at_16_bits": table.numel() * 2 // 10**6}))


def generating():
    name = reader.SMALL_MODEL
    model = loading.load_model(name, "AutoModelForCausalLM")
    tokenizer = loading.load_tokenizer(name)
    tokenizer.padding_side = "left"
    sampling = Sampling(NEW_TOKENS, temperature=0)

    def ours(chats, dtype=None, choices=()):
        async def ask():
            generator = await load_generator(name, dtype)
            asked = (tuple(Message(**turn) for turn in chat) for chat in chats)
            requests = (GenerationRequest(each, sampling, choices=choices) for each in asked)
            return [
                reply.text for reply in await asyncio.gather(*map(generator.generate, requests))
            ]

        return asyncio.run(ask())

    def encoded(chats):
        settings = {"add_generation_prompt": True, "padding": True, "return_tensors": "pt"}
        return tokenizer.apply_chat_template(chats, return_dict=True, **settings)

    def plain(chats):
        batch = encoded(chats)
        made = model.generate(**batch, max_new_tokens=NEW_TOKENS, do_sample=False)
        return tokenizer.batch_decode(made[:, batch["input_ids"].shape[1] :], True)

    def plain_choice(chats):
        tokens = [tokenizer.encode(word)[0] for word in VERDICTS]
        logits = (model(**encoded([chat]), logits_to_keep=1).logits[0, -1] for chat in chats)
        return [VERDICTS[each[tokens].argmax()] for each in logits]

    def chats(system, question):
        opening = [{"role": "system", "content": system}] if system else []
        return [[*opening, {"role": "user", "content": question.format(x)}] for x in THINGS]

    warm = chats("", "Hi")[:1]
    ours(warm), plain(warm)
    asked, judged = chats("", "Describe the {}."), chats(RULES, "Is the {} old? Explain.")
    chosen = chats(f"Say pass or fail. {RULES}", "The {} is old.")
    report("generation: a suite's questions", lambda: ours(asked), lambda: plain(asked))
    report("generation_prefixes: a judge", lambda: ours(judged), lambda: plain(judged))
    report(
        "generation_choices: a verdict alone",
        lambda: ours(chosen, choices=VERDICTS),
        lambda: plain_choice(chosen),
    )
    if reader.precision() == "int8":
        ours(warm, "int8")
        report(
            "quantisation: a suite's questions", lambda: ours(asked, "int8"), lambda: plain(asked)
        )
        report("quantisation: a judge", lambda: ours(judged, "int8"), lambda: plain(judged))


if __name__ == "__main__":
    classifying()
    generating()
