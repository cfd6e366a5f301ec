"""What kind of number a question asks for."""

import re
from dataclasses import dataclass
from fractions import Fraction

from saiten.text.normalise import narrow
from saiten.text.numbers.quantity import Quantity
from saiten.text.numbers.reading.cues import cue, shown
from saiten.text.numbers.reading.topics import facets, noun_after, stem, terms
from saiten.text.numbers.scan import find_numbers
from saiten.text.numbers.units import Unit, parse_unit, unit_after
from saiten.text.sentences import split_sentences

# "How many pounds" may be answered in lb or £, but nothing is counted in per cent or degrees.
_COUNTABLE = frozenset({"count", "length", "mass", "volume", "money", "time", "multiple", "pixel"})
_ALSO = {"age": {"calendar"}, "calendar": {"age"}, "time": {"calendar"}, "multiple": {"count"}}


@dataclass(frozen=True)
class ExpectedAnswer:
    """What a question shows of its answer. With no question, `known` is false.

    `unit` and `nouns` are what it names ("how many km", "how many eggs"), and `dimensions` what its
    subject can be measured in. `calendar` is `year`, `date`, `clock` or `ordinal` where it asks for
    no amount. `scale` is 10 for "Rate it out of 10", and `magnitude` 1000 for "in thousands".
    `facets` and `terms` come from the sentence that asks, and `background` from all of it. `given`
    are its own numbers with their labels.
    """

    known: bool
    unit: Unit | None
    nouns: frozenset[str]
    dimensions: frozenset[str]
    calendar: str | None
    difference: bool
    bound: bool
    remainder: bool
    scale: int | None
    magnitude: int
    terms: frozenset[str]
    facets: frozenset[str]
    background: frozenset[str]
    given: frozenset[tuple[Fraction, str]]

    def fits(self, quantity: Quantity) -> bool:
        """False where a quantity's unit or role shows that it is something else."""
        if not self.dimensions:
            return True
        if not quantity.is_amount:
            return quantity.role == "ordinal" and bool(self.unit) and quantity.unit == self.unit
        return quantity.unit is None or quantity.unit.dimension.split("/")[0] in self.dimensions


def understand(question: str, unit: str | None = None) -> ExpectedAnswer:
    """Read a question. `unit` overrides whatever it says of the unit."""
    whole = narrow(question).replace("’", "'")
    sentences = [sentence.text for sentence in split_sentences(whole)]
    asking = [n for n, text in enumerate(sentences) if cue("question", "asking").search(text)]
    text = " ".join(sentences[asking[-1] :]) if asking else whole
    # The magnitude is taken out, so that 多少万元 asks for 元.
    size = cue("question", "magnitude").search(text)
    word = size[size.lastindex or 0] if size else ""
    named, nouns = _named(re.sub(rf"{word}s?(?: of)? ?" if word else "^", "", text).lower())
    calendar = next(iter(shown("calendar", text)), None)
    if unit:
        named = parse_unit(unit)
        nouns = frozenset() if named else frozenset({stem(narrow(unit).strip().lower())})
        calendar = calendar if named and named.name == "year" else None
    given = {(quantity.value, label_of(whole, quantity)) for quantity in find_numbers(whole)}
    scale = cue("question", "scale").search(whole)
    return ExpectedAnswer(
        known=bool(sentences),
        unit=None if calendar else named,
        nouns=nouns,
        dimensions=frozenset() if calendar else _dimensions(text, named, nouns),
        calendar=calendar,
        difference=bool(cue("question", "difference").search(text)),
        bound=bool(cue("question", "bound").search(text)),
        remainder=bool(cue("question", "remainder").search(text)),
        scale=int(scale[scale.lastindex or 0]) if scale else None,
        magnitude=int(find_numbers(f"1 {word}")[0].value),
        terms=terms(text) - nouns,
        facets=facets(text),
        background=facets(whole),
        given=frozenset(given | {(value, "") for value, _ in given}),
    )


def label_of(text: str, quantity: Quantity) -> str:
    """What a quantity counts: its unit, else the plural noun after it, else nothing."""
    return quantity.unit.name if quantity.unit else noun_after(text, quantity.end)


def _named(text: str) -> tuple[Unit | None, frozenset[str]]:
    if counted := cue("question", "counted").search(text):
        measure = unit_after(text, counted.start(1))
        nouns = frozenset(stem(word) for word in counted[1].split())
        return (measure[0], frozenset()) if measure else (None, nouns)
    leads = cue("question", "unit").finditer(text)
    units = [found[0] for lead in leads if (found := unit_after(text, lead.end()))]
    return (units[-1] if units else None), frozenset(cue("question", "noun").findall(text))


def _dimensions(text: str, named: Unit | None, nouns: frozenset[str]) -> frozenset[str]:
    subjects = shown("subject", text)
    if named:
        subjects = [named.dimension.split("/")[0]]
    elif nouns and (all(map(str.isascii, nouns)) or not subjects):
        return _COUNTABLE
    return frozenset(subjects).union(*(_ALSO.get(subject, ()) for subject in subjects))
