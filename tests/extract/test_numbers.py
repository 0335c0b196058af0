import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from tasks.extract.numbers import read_numbers
from tasks.extract.terms import Quantity, find_terms

LOCALES = [("en", "en"), ("en", "en_IN"), ("en", "de_CH"), ("en", "fr"), ("en", "de"), ("fr", "fr"), ("es", "es")]
NOUNS = {"en": "people", "fr": "personnes", "es": "personas"}
SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen".split()  # noqa: SIM905
SMALL += ["seventeen", "eighteen", "nineteen"]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
counts = st.integers(1, 999_999_999)


def quantities(text, language="en"):
    terms = read_numbers(find_terms(text, language), text, language)
    return [term.quantity for term in terms if term.quantity and not term.has("article")]


def in_words(number, joiner):
    for scale, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= scale:
            rest = number % scale
            tail = f"{joiner if rest < 100 else ' '}{in_words(rest, joiner)}" if rest else ""
            return f"{in_words(number // scale, joiner)} {name}{tail}"
    if number < 20:
        return SMALL[number - 1]
    return TENS[number // 10 - 2] + (f"-{SMALL[number % 10 - 1]}" if number % 10 else "")


@given(counts, st.sampled_from(LOCALES), st.booleans())
def test_digits_in_any_grouping(number, locale, is_grouped):
    language, style = locale
    written = " ".join(format_decimal(number, locale=style, group_separator=is_grouped).split())
    assert quantities(f"{written} {NOUNS[language]}", language) == [Quantity(number)]


@given(counts, st.sampled_from([" ", " and "]), st.sampled_from([str.lower, str.capitalize, str.upper]))
def test_numbers_in_words(number, joiner, case):
    assert quantities(case(f"{in_words(number, joiner)} people")) == [Quantity(number)]


@given(st.integers(1, 999))
def test_a_number_restated_in_brackets_counts_once(number):
    assert quantities(f"{in_words(number, ' and ')} ({number}) people") == [Quantity(number)]


@given(st.integers(100, 99_999), st.sampled_from([("million", 10**6), ("lakh", 10**5), ("crore", 10**7)]))
def test_decimals_before_a_multiplier_are_exact(hundredths, multiplier):
    word, scale = multiplier
    assert quantities(f"{hundredths / 100} {word} people") == [Quantity(hundredths * scale // 100)]


@given(counts, counts, st.sampled_from(["between {:,} and {:,}", "{:,} to {:,}", "{:,}-{:,}", "{:,} – {:,}"]))
def test_a_range_has_its_lower_end_as_value(low, step, form):
    assert quantities(f"{form.format(low, low + step)} people") == [Quantity(low, "range", low, low + step)]


@given(
    st.lists(
        st.sampled_from(["0", "12", "500", ",", ".", " ", "-", "(", ")", "%", "million", "half a", "and", "to", "k"])
    ),
    st.sampled_from(list(NOUNS)),
)
def test_any_jumble_gives_ordered_terms_and_sound_quantities(pieces, language):
    text = "".join(piece if len(piece) < 2 or piece.isdigit() else f" {piece} " for piece in pieces)
    position = 0
    for term in read_numbers(find_terms(text, language), text, language):
        assert position <= term.start < term.end and text[term.start : term.end] == term.text
        position = term.end
        if quantity := term.quantity:
            assert quantity.value >= 0 and (quantity.low is None or quantity.low < quantity.high)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "half a million people", Quantity(500_000)),
        ("en", "two dozen huts", Quantity(24)),
        ("en", "2 to 3 million people", Quantity(2e6, "range", 2e6, 3e6)),
        ("en", "hundreds of homes", Quantity(None, "vague", 200, 999)),
        ("en", "more than 40 homes", Quantity(40, "at_least")),
        ("en", "up to 12k people", Quantity(12_000, "at_most")),
        ("en", "the toll rose from 17 to 26", Quantity(26)),
        ("en", "cases went from 4,100 to 8,300", Quantity(8300)),
        ("fr", "quatre-vingt-dix-sept ménages", Quantity(97)),
        ("en", "six thousands people", Quantity(6000)),
        ("en", "in 2019 thousands of people", Quantity(None, "vague", 2000, 9999)),
        ("en", "three (3) million people", Quantity(3e6)),
        ("fr", "vingt et un morts", Quantity(21)),
        ("fr", "des maisons et une centaine de bêtes", Quantity(100, "about")),
        ("es", "treinta y una casas", Quantity(31)),
        ("es", "7 mil 300 viviendas", Quantity(7300)),
        ("fr", "1,5 million de personnes", Quantity(1_500_000)),
        ("fr", "une vingtaine de maisons", Quantity(20, "about")),
        ("es", "treinta y dos familias", Quantity(32)),
        ("es", "unas 15 mil personas", Quantity(15_000, "about")),
    ],
)
def test_kinds_of_amount(language, text, expected):
    assert quantities(text, language) == [expected]


@pytest.mark.parametrize(
    "text", ["on 14 June 2019", "COVID-19", "in week 32", "at 10:30", "the 3rd wave", "the 2010 floods"]
)
def test_digits_that_count_nothing(text):
    assert quantities(text) == []


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("804 cas pour 61 décès", [804, 61]),
        ("318 morts pour 11 200 cas", [318, 11_200]),
        ("3 décès pour 1 000 cas", [3]),
        ("un abri pour 2 500 personnes", []),
    ],
)
def test_french_pour_gives_a_rate_only_of_a_round_base(text, values):
    assert [quantity.value for quantity in quantities(text, "fr")] == values


@pytest.mark.parametrize(
    ("text", "language"),
    [("3 deaths per 250 cases", "en"), ("3 deaths for every 250 cases", "en"), ("3 muertes por cada 250 casos", "es")],
)
def test_the_base_of_any_other_rate_is_no_count(text, language):
    assert [quantity.value for quantity in quantities(text, language)] == [3]
