"""The number grammar: turns the terms that spell one amount into one term with its quantity."""

import re
from dataclasses import replace
from decimal import Decimal

from tasks.extract.terms import Quantity, Term, Terms, tagged
from tasks.lexicon import word_lists

NUMBER, YEAR, NAME = tagged("number"), tagged("year"), tagged("name")
# "A child", "no deaths": a number only if a fitting noun follows.
ARTICLE = tagged("number", "article", "determiner", "filler")
GROUPED = re.compile(
    r"[1-9]\d{0,2}(?:(?P<mark>[.,'’?\ufffd])(?:\d\d(?P=mark))*\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](?P<fraction>\d+))?"
)
PLAIN = re.compile(r"\d+(?:[.,]\d+)?")
THREE_DIGITS = re.compile(r"\d{3}(?:[.,]\d{1,2})?")
RECENT_YEAR = r"(?:19\d|20[0-3])\d"
FOOTNOTED_YEAR = re.compile(rf"{RECENT_YEAR}[1-9]\d?")
BEFORE_YEAR = ("month", "since", "place_preposition")
SUFFIXES = {"k": 1_000, "K": 1_000, "M": 1_000_000}
ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "e", "er")
LONGEST_NUMBER = 24
MILLION = 1_000_000


def parse_digits(text: str, decimal_mark: str | None = None) -> Decimal | None:
    """ "1,500", "1.500" and "1,50,000" are grouped, unless the only mark is the given `decimal_mark`."""
    if len(text) > LONGEST_NUMBER:
        return None
    grouped = GROUPED.fullmatch(text)
    if grouped and not (grouped["mark"] == decimal_mark and PLAIN.fullmatch(text)):
        whole = text[: grouped.start("fraction") - 1] if grouped["fraction"] else text
        return Decimal(f"{whole.replace(grouped['mark'], '')}.{grouped['fraction'] or 0}")
    return Decimal(text.replace(",", ".")) if PLAIN.fullmatch(text) else None


def read_numbers(terms: Terms, sentence: str, language: str) -> Terms:
    amounts = Terms()
    index = 0
    while index < len(terms):
        term, size = _amount(terms, index, language)
        end = terms[index + size - 1].end
        amounts.append(replace(term, text=sentence[term.start : end], end=end) if size > 1 else term)
        index += size
    return _qualified(_ranges(amounts, sentence))


def _number(first: Term, value: Decimal | int) -> Term:
    return replace(first, meaning=NUMBER, quantity=Quantity(float(value)))


def _amount(terms: Terms, index: int, language: str) -> tuple[Term, int]:
    """The term that starts at `index`, and how many terms it takes up."""
    term = terms[index]
    if term.has("digits"):
        return _in_digits(terms, index, language)
    if term.has("open") and terms.at(index + 2).text == "%" and terms.at(index + 3).has("close"):
        return replace(term, meaning=tagged("bracketed_rate")), 4
    if term.has("vague"):
        low, high = map(float, str(term.meaning.amount).split("-"))
        return replace(term, meaning=NUMBER, quantity=Quantity(None, "vague", low, high)), 1
    if term.has("round"):
        return replace(term, meaning=NUMBER, quantity=Quantity(float(str(term.meaning.amount)), "about")), 1
    if term.has("multipliers") and terms.at(index + 1).text == "of":
        scale = float(str(term.meaning.amount))  # "hundred of houses" lost its plural
        return replace(term, meaning=NUMBER, quantity=Quantity(None, "vague", 2 * scale, 10 * scale - 1)), 1
    if term.has("small", "multipliers") or (term.has("one") and terms.at(index + 1).has("multipliers")):
        value, size = _in_words(terms, index)
        if terms.at(index - 1).has("label") and not terms.at(index + size).has("subject", "casualty"):
            return replace(term, meaning=NAME), size
        if value >= 1 or value == 0:
            end = index + size + _restatement(terms, index + size)
            if end > index + size and terms.at(end).has("multipliers"):  # "five (5) million"
                value, size = _in_words(terms, end, value)
                end += size
            return _number(term, value), end - index
    if term.has("one", "none", "nobody"):
        if term.has("one") and (restated := _restatement(terms, index + 1)):
            return _number(term, 1), 1 + restated
        meaning = replace(ARTICLE, tags=ARTICLE.tags | term.meaning.tags)
        return replace(term, meaning=meaning, quantity=Quantity(float(term.has("one")))), 1
    return term, 1


def _restatement(terms: Terms, index: int) -> int:
    """The length of the bracket in "seven (7)" or "7 (seven)", or else 0."""
    if not terms.at(index).has("open"):
        return 0
    in_words = not terms.at(index - 1).has("digits")
    end = terms.skip(index + 1, "digits") if in_words else terms.skip(index + 1, "small", "multipliers", "hyphen")
    return end + 1 - index if end > index + 1 and terms.at(end).has("close") else 0


def _in_digits(terms: Terms, index: int, language: str) -> tuple[Term, int]:
    term = terms[index]
    if _is_name(terms, index):
        return _as_no_count(term), 1
    if _is_footnoted_year(terms, index):
        return replace(term, meaning=YEAR, text=term.text[:4]), 1
    text, end = term.text, index + 1
    while len(text) <= LONGEST_NUMBER and (size := _next_group(terms, end, text)):
        text += " " + terms[end + size - 1].text
        end += size
    following = terms.at(end)
    if _is_base_of_rate(terms.at(index - 1), text, following):
        return _as_no_count(term), end - index
    suffix = SUFFIXES.get(following.text) if following.start == terms[end - 1].end else None
    if following.text == "m" and (terms.at(index - 1).has("currency") or terms.at(end + 1).text == "people"):
        suffix = MILLION
    scaled = suffix or following.has("multipliers")
    decimal_mark = word_lists(language)["numbers"]["decimal_mark"] if scaled else None
    value = parse_digits(text.replace(" ", "'"), decimal_mark)
    if value is None:
        return replace(term, meaning=NAME), end - index
    if suffix:
        return _number(term, value * suffix), end + 1 - index
    if scaled and value >= 1000 and following.meaning.amount == "1000":
        return replace(term, meaning=NAME), end + 1 - index  # "14,000 thousand" is a slip, but for which?
    if scaled:
        value, size = _in_words(terms, end, value)
        return _number(term, value), end + size - index
    if end == index + 1 and _is_year(terms, index):
        return replace(term, meaning=YEAR), 1
    return _number(term, value), end + _restatement(terms, end) - index


def _next_group(terms: Terms, index: int, so_far: str) -> int:
    """How many terms add three more digits: one in "12 500", two in the mistyped "12, 500"."""
    previous, term = terms[index - 1], terms.at(index)
    if not re.fullmatch(r"[1-9]\d{0,2}(?: \d{3})*", so_far):
        return 0
    if THREE_DIGITS.fullmatch(term.text) and term.start == previous.end + 1:
        return 1
    group = terms.at(index + 1).text
    mistyped = term.has("comma") and THREE_DIGITS.fullmatch(group) and (len(so_far) < 3 or group[0] == "0")
    # "Dead: 12, 500 houses lost" is a list.
    return 2 if mistyped and (group[0] == "0" or not terms.at(index - 2).has("colon", "month", "comma")) else 0


def _as_no_count(term: Term) -> Term:
    return replace(term, meaning=YEAR if _looks_like_year(term) else NAME)


def _is_base_of_rate(before: Term, digits: str, following: Term) -> bool:
    """ "3 décès pour 100 cas" is a rate, and "800 cas pour 61 décès" two counts. Only "pour" has both senses."""
    joins_counts = before.text.lower() == "pour" and following.has("casualty") and digits.rstrip("0 ,.") != "1"
    return before.has("per") and not joins_counts


def _is_name(terms: Terms, index: int) -> bool:
    """Digits that count nothing: "week 12", "COVID-19", "H5N1", "3rd", "10:30", "3 and 4 May"."""
    term, before, after = terms[index], terms.at(index - 1), terms.at(index + 1)
    is_short = len(term.text) <= 2
    if _touch(terms, index - 1):
        if before.text[-1].isalpha() and not before.has("currency", "qualifier"):
            return True
        earlier = terms.at(index - 2)
        if _touch(terms, index - 2) and (
            (before.text == "-" and (earlier.text.isupper() or earlier.has("label")))
            or (before.text in ("/", ":") and earlier.has("digits"))
            or (before.text == "." and is_short)  # a footnote's marker
        ):
            return True
    if _touch(terms, index) and after.text in ORDINAL_ENDINGS:
        return True
    if after.text in ("/", ":") and _touch(terms, index) and _touch(terms, index + 1):
        return terms.at(index + 2).has("digits")
    if is_short and terms.at(index + 2).has("date") and terms[index + 2].text[0].isdigit():
        return after.has("to") or (after.has("and") and not before.has("colon", "change", "to"))
    if is_short and before.has("open") and after.has("close") and index + 3 >= len(terms):
        # A source note ends the sentence; "Ban (12) and Sud (4)." has more brackets than that.
        return not any(other.has("close") for other in terms.before(index, 8))
    return is_short and before.has("label") and not after.has("subject", "casualty")


def _touch(terms: Terms, index: int) -> bool:
    """Whether no space stands between the term at `index` and the next."""
    return 0 <= index < len(terms) - 1 and terms[index].end == terms[index + 1].start


def _looks_like_year(term: Term) -> bool:
    return bool(re.fullmatch(RECENT_YEAR, term.text))


def _is_year(terms: Terms, index: int) -> bool:
    """ "The 2010 floods", as against "2010 people" and "some 2000 were killed"."""
    if not _looks_like_year(terms[index]):
        return False
    before, after = terms.at(index - 1), terms.at(index + 1)
    if before.has(*BEFORE_YEAR) or before.text.lower() == "the":
        return True
    return not (before.has("qualifier", "colon", "currency", "be") or after.has("subject", "casualty", "unit"))


def _is_footnoted_year(terms: Terms, index: int) -> bool:
    """ "In April 20194": pasted text has lost the raising of a footnote's marker."""
    if not FOOTNOTED_YEAR.fullmatch(terms[index].text):
        return False
    before = terms.at(index - 1)
    is_dating = before.has(*BEFORE_YEAR) or (before.text == "of" and not terms.at(index - 2).has("total", "toll"))
    return is_dating and not terms.at(terms.skip(index + 1, "filler")).has("subject", "casualty", "unit", "be")


def _in_words(terms: Terms, index: int, lead: Decimal | None = None) -> tuple[Decimal, int]:
    """Add up number words, which may go on from digits ("1.2 million")."""
    total, current, end = Decimal(0), lead or Decimal(0), index
    room = Decimal(0 if lead else 1000)  # what the next word may add: under 10 after "twenty"
    position = index + terms[index].has("one")
    while True:
        term = terms.at(position)
        if term.has("multipliers"):
            amount = str(term.meaning.amount)
            # "Six thousands": a plural's amount is the vague one, which starts at two thousand.
            scale = Decimal(amount.partition("-")[0]) / 2 if term.has("vague") else Decimal(amount)
            if scale < 1000:
                current = (current or 1) * scale
            elif total and total < scale:
                total, current = (total + current) * scale, Decimal(0)
            else:
                total, current = total + (current or 1) * scale, Decimal(0)
            room = scale
        elif term.has("digits") and room == 1000 and position > index and THREE_DIGITS.fullmatch(term.text):
            return total + (parse_digits(term.text) or 0), position + 1 - index  # "7 mil 300"
        elif term.has("small", "last_digit") and not lead and (value := Decimal(term.meaning.amount or 1)) < room:
            current += value
            room = Decimal(100 if value >= 100 else 20 if value in (60, 80) else 10 if value >= 20 else 1)
        else:
            return total + current, max(end - index, 1)
        end = position = position + 1
        joiner, following = terms.at(position), terms.at(position + 1)
        goes_on = following.has("small") or (following.has("last_digit") and room in (10, 20))
        if joiner.has("hyphen") or (joiner.has("and") and not joiner.has("or") and goes_on):
            position += 1


def _ranges(terms: Terms, sentence: str) -> Terms:
    """Join "between 3,000 and 4,000". In "rose from 31 to 48" and "to 48 from 31", 31 is no figure."""
    joined = Terms()
    index, changed = 0, False
    while index < len(terms):
        term = terms[index]
        changed = changed or term.has("change")
        index += 1
        if not term.quantity or term.has("article"):
            joined.append(term)
            continue
        before = joined.at(joined.skip(len(joined) - 1, "qualifier", "filler", "currency", step=-1))
        if changed and before.has("from", "by") and _is_superseded(terms, index, before):
            joined.append(replace(term, meaning=NAME, quantity=None))
            continue
        joiner, last = terms.at(index), terms.skip(index + 1, "currency")
        is_range = joiner.has("to") or joiner.text == "or" or (joiner.has("and") and before.has("between"))
        if is_range and (span := _range(term, terms.at(last))):
            end = terms[last].end
            term = replace(term, text=sentence[term.start : end], end=end, quantity=span)
            index = last + 1
        joined.append(term)
    return joined


def _is_superseded(terms: Terms, index: int, before: Term) -> bool:
    """Whether the number before `index` is the old value or the step of a change."""
    ahead = range(index, min(index + 12, len(terms)))
    has_new_value = any(
        terms[i].has("to") and terms.at(terms.skip(i + 1, "qualifier", "filler")).has("number") for i in ahead
    )
    # "Fell to 219 people from 63 families" gives the new value twice.
    return has_new_value or (
        before.has("from") and not before.has("of") and terms.at(index).meaning.subject != "households"
    )


def _range(first: Term, last: Term) -> Quantity | None:
    if not (first.quantity and last.quantity) or last.has("article"):
        return None
    low, high = first.quantity.value, last.quantity.value
    if low is None or high is None:
        return None
    # "2 to 3 million": the multiplier belongs to both ends.
    scale = next((s for s in (10**9, MILLION, 1000) if low < 1000 and low * s < high and high >= s), 1)
    if scale > 1 and last.text[-1].isalpha() and not (first.text[-1].isalpha() and first.text[0].isdigit()):
        low = round(low * scale)
    return Quantity(low, "range", low, high) if low < high else None


def _qualified(terms: Terms) -> Terms:
    for index, term in enumerate(terms):
        if term.quantity and term.quantity.qualifier == "exact" and not term.has("article"):
            before = terms.at(terms.skip(index - 1, "currency", step=-1))
            qualifier = "at_least" if terms.at(index + 1).text == "+" else before.meaning.qualifier
            term.quantity = replace(term.quantity, qualifier=qualifier or "exact")
    return terms
