import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.text.english import parse
from saiten.text.english.adjuncts import adjuncts, attribution

WORDS = """I you he Tom the a that who when if and but to of in not is was did has will can think
    said went lost going book books old too yesterday please , . ? " 's"""


def words(parsed, indices):
    return " ".join(parsed.tokens[index].word for index in indices)


@pytest.mark.parametrize(
    ("text", "subject", "verbs", "tense"),
    [
        ("When it rained, the girls stayed home.", "the girls", "stayed", "past"),
        ("Why did your father sell it?", "your father", "did sell", "past"),
        ("The boy who left is my son.", "the boy who left", "is", "present"),
        ("The book I bought was dull.", "the book i bought", "was", "past"),
        ("What he said is true.", "what he said", "is", "present"),
        ("The gate has been painted.", "the gate", "has been painted", "perfect"),
        ("We are going to swim.", "we", "are going", "future"),
        ("By the time we arrive, it will have started.", "it", "will have started", "future"),
        ("Riding horses is fun.", "riding horses", "is", "present"),
        ("I put it away.", "i", "put", "open"),
        ("He put it away.", "he", "put", "past"),
    ],
)
def test_the_main_clause(text, subject, verbs, tense):
    parsed = parse(text)
    main = parsed.main
    assert (words(parsed, main.subject), words(parsed, main.verbs)) == (subject, verbs)
    assert main.tense == tense


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("If it rains, we will stay, but they will go.", ["adverbial", "main", "coordinate"]),
        ("I told Tom that she had left.", ["main", "complement"]),
        ("I wonder if it will rain.", ["main", "complement"]),
        ("I met a man who keeps bees.", ["main", "relative"]),
        ("It's cold, isn't it?", ["main", "tag"]),
        ("Open the box.", []),
    ],
)
def test_the_role_of_each_clause(text, roles):
    assert [clause.role for clause in parse(text).clauses] == roles


def test_each_clause_has_its_own_polarity():
    clauses = parse("She didn't know that he was ill.").clauses
    assert [clause.negated for clause in clauses] == [True, False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We fed the goats after breakfast.", {"after breakfast"}),
        ("The girl with the kite sang loudly.", {"with the kite", "loudly"}),
        ("He stayed home because it snowed.", {"because it snowed"}),
        ("She put the cup on the shelf.", set()),
        ("He drank a cup of tea.", set()),
    ],
)
def test_adjuncts_are_what_no_word_calls_for(text, expected):
    parsed = parse(text)
    assert {words(parsed, span) for span in adjuncts(parsed)} == expected


@given(st.lists(st.sampled_from(WORDS.split()), max_size=10).map(" ".join))
def test_any_words_give_indices_within_the_text(text):
    parsed = parse(text)
    spans = [*adjuncts(parsed), attribution(parsed)]
    spans += [(*clause.subject, *clause.verbs) for clause in parsed.clauses]
    assert all(0 <= index < len(parsed.tokens) for span in spans for index in span)
