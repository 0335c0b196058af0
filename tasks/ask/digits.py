"""A passage's numbers, by the extractor's number grammar."""

from tasks.extract.numbers import read_numbers
from tasks.extract.terms import Terms, find_terms


def english_terms(text: str) -> Terms:
    return read_numbers(find_terms(text, "en"), text, "en")


def in_digits(text: str) -> str:
    """ "Twenty-three" and "1.2 million" as plain digits, which a model can copy. Ranges and "dozens" stay."""
    pieces, position = [], 0
    for term in english_terms(text):
        quantity = term.quantity
        if quantity and quantity.low is None and not term.has("article") and (quantity.value or 0) % 1 == 0:
            pieces += [text[position : term.start], f"{quantity.value:.0f}"]
            position = term.end
    return "".join(pieces) + text[position:]
