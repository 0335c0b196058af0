"""The verb that has a count as its object ("killed 5 people") or its subject ("5 people were killed")."""

from tasks.extract.counts import Count
from tasks.extract.link.damage import link_to, own_degree
from tasks.extract.link.sentence import BEFORE_COUNT, BEFORE_EFFECT, REACH, CountedSentence, Link, Way
from tasks.extract.terms import Term, Terms

LONGEST_ASIDE = 12
CLAUSE_WORDS = ("effect", "response", "be", "boundary", "relative", "colon", "part_of")


def verb_before(sentence: CountedSentence, count: Count) -> Link | None:
    """Also through a list: "destroyed 40 houses in Ban, 2 schools and a bridge"."""
    terms, index = sentence.terms, count.index
    way: Way = "verb"
    while index > count.index - REACH:
        index = sentence.lead_in(index)
        if terms.at(index).has("colon") and terms.at(index - 1).has("verb"):
            index -= 1
        if terms.at(index).has("verb", "response") and _governs(sentence, index, count):
            is_denied = terms.at(terms.skip(index - 1, "auxiliary", step=-1)).has("negation")
            return Link(index, None, way) if is_denied else link_to(sentence, index, way)
        listed = _previous_in_list(sentence, index)
        if not listed or (count.is_bare and listed.is_other):
            break
        index, way = listed.index, "list"
    return None


def _governs(sentence: CountedSentence, index: int, count: Count) -> bool:
    """Not in "5 were killed 20 injured", nor in "the toll reached 48"."""
    terms = sentence.terms
    if terms[index].has("link") and any(term.has("toll") for term in terms.before(index, LONGEST_ASIDE)):
        return False
    before = terms.skip(index - 1, "auxiliary", "wholly", "partly", step=-1)
    if terms.at(index + 1).has("colon"):
        return count.subject is not None and before not in sentence.ending_at
    return terms[index].text.endswith(("ing", " of", " to")) or not terms.at(before).has("be")


def _previous_in_list(sentence: CountedSentence, joiner: int) -> Count | None:
    if sentence.terms.at(joiner).has("and", "comma", "open", "equivalent"):
        for index in range(joiner - 1, joiner - LONGEST_ASIDE, -1):
            if index in sentence.ending_at:
                return sentence.ending_at[index]
            if sentence.terms.at(index).has(*CLAUSE_WORDS):
                break
    return None


def verb_after(sentence: CountedSentence, count: Count) -> Link | None:
    """Also across asides and the rest of a list: "40 houses in Ban (Sud) and 2 schools were destroyed"."""
    terms, index = sentence.terms, count.end
    way: Way = "verb"
    # A bare number's verb is close by; further off it belongs to some other count.
    needs_own_verb = count.is_bare and not own_degree(terms, count)
    in_aside = has_verb = False
    while index < count.end + REACH:
        term, step = terms.at(index), 1
        if term.has("effect", "response") or (term.has("casualty") and not in_aside and way == "verb"):
            if _is_predicate(sentence, index, count, in_aside):
                return link_to(sentence, index, way)
            if not in_aside or sentence.takes_object(index):
                return None
        elif closing := _aside_end(terms, index):
            step, in_aside = closing + 1 - index, in_aside and not terms.at(closing).has("comma")
        elif listed := sentence.starting_at.get(index):
            is_item = terms.at(sentence.lead_in(index)).has("and", "comma")
            is_casualty = listed.named_effect and listed.named_effect.has("casualty")
            if has_verb or (is_item and (needs_own_verb or is_casualty)) or not (is_item or in_aside):
                return None
            way, in_aside, step = "list" if is_item else way, in_aside and not is_item, listed.end - index
        elif term.has(*BEFORE_EFFECT) and not term.has("preposition"):
            in_aside, has_verb = in_aside and not term.has("be"), has_verb or term.has("be")
        elif term.has("relative") and not (in_aside or count.is_bare):
            way = "distant"
        elif term.has("close") and not count.is_bare:
            way, in_aside = "list", False
        elif term.has("boundary", "colon", "negation", "relative", "close", "of_which"):
            # "20 houses with major damage"
            if not (term.has("equivalent") and terms.at(terms.skip(index + 1, *BEFORE_EFFECT)).has("loss")):
                return None
        elif has_verb and not (term.has("date", "determiner") or _is_adverb(term.text)):
            return None
        elif term.has("preposition", "part_of", "out_of"):
            way, in_aside = "distant" if count.is_bare else way, True
        elif term.has("comma", "and"):
            following = terms.at(terms.skip(index + 1, "and", *BEFORE_COUNT))
            if (needs_own_verb and (term.has("comma") or not in_aside)) or _opens_clause(following):
                return None
            way, in_aside = "list" if way == "verb" else way, in_aside or not following.has("number", "be")
        elif not (in_aside or term.has(*BEFORE_COUNT, "date", "increment") or _is_adverb(term.text)):
            # One unknown word may stand in the way: "300 people residing in Ban were evacuated".
            is_skippable = terms.at(index + 1).has("be", "effect", "auxiliary", "preposition")
            if count.is_bare or way != "verb" or not is_skippable:
                return None
            way = "distant"
        index += step
    return None


def _opens_clause(term: Term) -> bool:
    """After "and" or a comma: "and to carry out…", ", prompting…"."""
    return term.has("to") or (term.is_unknown and term.text.islower() and term.text.endswith(("ing", "ed")))


def _is_adverb(word: str) -> bool:
    return word.endswith(("ly", "ment", "mente"))


def _aside_end(terms: Terms, index: int) -> int | None:
    """Where the brackets, dashes or ", including a child," that open at `index` close."""
    term, ahead = terms.at(index), range(index + 1, index + REACH)
    if term.has("open"):
        return next((i for i in ahead if terms.at(i).has("close")), index + REACH)
    if term.text in ("—", "–"):
        return next((i for i in ahead if terms.at(i).text == term.text), None)
    if term.has("comma") and any(other.has("part_of") for other in terms[index + 1 : index + 5]):
        for end in ahead:
            verb = terms.at(end + 1)
            is_main_verb = verb.has("be", "auxiliary") or (verb.has("effect") and not verb.text.endswith("ing"))
            if terms.at(end).has("comma") and is_main_verb:
                return end
    return None


def _is_predicate(sentence: CountedSentence, index: int, count: Count, in_aside: bool) -> bool:
    """Not the adjective of "in the affected areas", nor the verb of "and destroyed 40 houses"."""
    terms = sentence.terms
    start = terms.skip(index - 1, *BEFORE_EFFECT, step=-1) + 1
    before, after = terms.at(start - 1), terms.at(index + 1)
    if any(term.has("be") for term in terms[start:index]):
        return True
    # A list without commas: "5 people killed 20 injured".
    is_terse = index == count.end and terms[index].meaning.effect != "affected"
    if (sentence.takes_object(index) and not is_terse) or terms[index].text.endswith((" of", " to")):
        return False
    if before.has("and") or (before.has("comma") and (in_aside or start - 1 == count.end)):
        return False
    is_adjective = before.has("determiner", "hyphen", "preposition") or after.has("other", "subject")
    return not (in_aside and is_adjective and terms[index].has("verb", "response"))
