"""The signs that a candidate is a term, which the default method weighs in its first stage.

None depends on the subject. Each is an array with one value for each candidate.
"""

import re
from collections.abc import Sequence

import numpy as np

from lecturesearch.languages.grammar import WordClass
from lecturesearch.terms.aliases import is_acronym
from lecturesearch.terms.arrays import Flags, Floats
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.terms.plsa import Topics
from lecturesearch.terms.signal_phrases import (
    ends_clause,
    follows,
    follows_any,
    is_defined,
    is_modified,
    is_named,
    is_pointed_out,
    precedes,
    runs_on,
)
from lecturesearch.terms.tcs import tcs

Evidence = dict[str, Floats | Flags]

_NEARBY = 15  # words
_BESIDE = 3
_OPENING = 0.07  # of a lecture
_TITLE_BREAK = re.compile(r"[,:;()&]| and | [-–—] |\d+\.")
_SYMBOL = re.compile(r"\D\d|\d\D|[a-z][A-Z]")  # "x1", "model4" and "rainTotal"
_ABSTRACT = re.compile("(?:ion|ity|[ae]nc[ey]|ism|sis|ment|ness)s?$")
_FORMULA = re.compile(
    r"\d+|[b-zB-HJ-Z]|alpha|beta|gamma|delta|epsilon|theta|kappa|lambda|mu|pi|rho|sigma|tau|phi|omega"
    r"|equals|plus|minus|times|divided|squared"
)
_EVERYDAY = -9.5  # log frequency in general use
_LEAST_ENTROPY = 0.5  # or a word that one topic happens to own would outweigh all others


def evidence(candidates: Candidates, topics: Topics, titles: Sequence[str]) -> Evidence:
    """Every sign by name. `weights.py` has each one's weight, and `explain.py` its wording."""
    return {
        **_use(candidates, topics),
        **_unity(candidates),
        **_rarity(candidates),
        **_wording(candidates),
        **_grammar(candidates),
        **_teaching(candidates, titles),
    }


def _use(candidates: Candidates, topics: Topics) -> Evidence:
    """A term is said often, and mostly where its topic is taught."""
    by_lecture = candidates.counts_in(candidates.corpus.lecture)
    return {
        "spread": np.diff(by_lecture.indptr) / by_lecture.shape[1],
        "tcs": np.log1p(tcs(candidates.by_segment, topics, least_entropy=_LEAST_ENTROPY)),
        "frequency_in_best_lecture": np.log(by_lecture.max(axis=1).toarray()),
        "frequency_as_phrase": np.log(candidates.frequency) * (candidates.length > 1),
    }


def _unity(candidates: Candidates) -> Evidence:
    """A term's words hold together, and what stands beside it varies."""
    corpus, frequency = candidates.corpus, candidates.frequency
    rarest_word = candidates.over_words(np.minimum, corpus.times_said)
    by_chance = candidates.over_words(np.add, np.log(corpus.times_said / len(corpus)))
    is_alone = ~is_modified(candidates) & ~runs_on(candidates)
    return {
        "is_phrase": candidates.length > 1,
        "cohesion": np.log(frequency / rarest_word),
        "attraction": (np.log(frequency / len(corpus)) - by_chance)
        / np.maximum(candidates.length - 1, 1),
        "owns_head": np.log(frequency / candidates.mean(corpus.times_said[candidates.head_word])),
        "said_alone": np.log1p(candidates.total(is_alone)),
        "branching": np.minimum(*candidates.branching) / np.log2(np.maximum(frequency, 2)),
        "long_phrase": candidates.over_words(np.add, _counted(candidates) * 1) > 2,
        "ends_clause": candidates.rate(ends_clause(candidates)),
    }


def _rarity(candidates: Candidates) -> Evidence:
    """A term's words are long and particular, and this course uses them more than others do."""
    corpus, counted = candidates.corpus, _counted(candidates)
    keyness = np.log(corpus.times_said / len(corpus)) - corpus.general_frequency
    length = candidates.over_words(np.add, counted * 1).clip(1)
    letters = candidates.over_words(np.add, corpus.letters * counted).clip(1)
    general = candidates.mean(corpus.general_frequency[candidates.position])

    def least(values: Floats) -> Floats:
        return candidates.over_words(np.minimum, np.where(counted, values, values.max()))

    return {
        "keyness": least(keyness),
        "everyday_word": (general - _EVERYDAY) * (candidates.length == 1),
        "word_length": np.log(letters / length),
        "tokens": candidates.over_words(np.maximum, corpus.embedded.tokens[corpus.lemma]),
        "substance": least(corpus.embedded.substance[corpus.lemma]),
    }


def _wording(candidates: Candidates) -> Evidence:
    """A term is made of real words, of the sorts that terms are made of."""
    corpus, language = candidates.corpus, candidates.corpus.language
    is_word, head = candidates.length == 1, candidates.head_word
    capital = corpus.is_spelled(language.is_name) & ~corpus.opens_sentence
    acronym = corpus.is_spelled(is_acronym)
    symbol = corpus.is_spelled(_SYMBOL.search) & ~acronym
    kind = corpus.is_among(language.grammar.kinds)
    vague = corpus.is_among(language.grammar.vague_words)
    classroom = corpus.is_among(language.grammar.classroom_words)
    uncommon = corpus.general_frequency < _EVERYDAY  # "good point" is talk, "dew point" is not
    _, stem = corpus.families
    family_share = corpus.times_said / np.bincount(stem)[stem]

    def any_word(flags: Flags) -> Floats:
        return candidates.over_words(np.logical_or, flags)

    return {
        "usual_form": np.log(candidates.mean(family_share[head])) * is_word,
        "abstract_noun": candidates.mean(corpus.is_spelled(_ABSTRACT.search)[head]),
        "names_a_kind": candidates.mean(kind[head]) * ~is_word,
        "before_a_kind": candidates.rate(precedes(candidates, kind)),
        "acronym": candidates.mean(acronym[head]) * is_word,
        "proper_name": candidates.mean(capital[candidates.last_word]),
        "not_in_dictionary": any_word(~corpus.is_spelled(language.is_word) & ~capital),
        "symbol": any_word(symbol),
        "vague": candidates.mean(vague[candidates.position]),
        "classroom_talk": any_word(classroom) * (1 - any_word(~classroom & uncommon)),
    }


def _grammar(candidates: Candidates) -> Evidence:
    """A term behaves as a noun."""
    corpus, grammar = candidates.corpus, candidates.corpus.language.grammar
    is_noun = corpus.is_of_class(WordClass.NOUN)[candidates.head_word]
    is_noun &= ~corpus.is_of_class(WordClass.VERB)[candidates.last_word]
    adjective = corpus.is_of_class(WordClass.ADJECTIVE)
    verbal = corpus.is_of_class(WordClass.VERB, WordClass.GERUND, WordClass.ADVERB)
    return {
        "head_is_noun": candidates.mean(is_noun),
        "opens_with_verb": candidates.mean(verbal[candidates.position]) * (candidates.length > 1),
        "opens_with_adjective": candidates.mean(adjective[candidates.position])
        * (candidates.length > 1),
        "after_noun": candidates.rate(follows_any(candidates, corpus.is_of_class(WordClass.NOUN))),
        "after_determiner": candidates.rate(follows(candidates, grammar.determiners)),
        "after_preposition": candidates.rate(follows(candidates, grammar.prepositions)),
    }


def _teaching(candidates: Candidates, titles: Sequence[str]) -> Evidence:
    """A term is introduced, defined and put in titles, and not lost in anecdotes or formulas."""
    corpus, grammar = candidates.corpus, candidates.corpus.language.grammar
    named = is_named(candidates)
    called = corpus.is_among(grammar.naming_words) & corpus.is_of_class(WordClass.PARTICIPLE)
    is_passive = np.any([follows_any(candidates, called, distance=n) for n in (1, 2, 3)], axis=0)
    formula = corpus.is_spelled(_FORMULA.fullmatch)
    is_topic = follows(candidates, grammar.before_topics) & ~runs_on(candidates)
    topics = {corpus.language.key(part) for title in titles for part in _TITLE_BREAK.split(title)}
    in_title = corpus.is_among(set(" ".join(topics).split()) - grammar.stop_words)
    return {
        "named": candidates.total(named) > 0,
        "pointed_out": candidates.total(is_pointed_out(candidates)) > 0,
        "called": candidates.total(named & is_passive) > 0,
        "named_at_first": named[candidates.first_mention],
        "stressed_at_first": ends_clause(candidates)[candidates.first_mention],
        "defined": np.log1p(candidates.total(is_defined(candidates))),
        "talked_about": np.log1p(candidates.total(is_topic)),
        "title_words": candidates.over_words(np.add, in_title * 1) / candidates.length,
        "in_opening": candidates.rate(_in_opening(corpus)[candidates.position]),
        "whole_title": np.array([key in topics for key in candidates.keys]),
        "after_symbol": candidates.rate(follows_any(candidates, formula)),
        "amid_formula": candidates.company(formula, _BESIDE),
        "amid_anecdote": candidates.company(corpus.is_among(grammar.personal_words), _NEARBY),
    }


def _counted(candidates: Candidates) -> Flags:
    """Which words count towards a term's length and rarity.

    Where the noun comes first, "de" is how terms are built, and says nothing against one.
    """
    language = candidates.corpus.language
    return ~candidates.corpus.is_among(language.grammar.links if language.noun_comes_first else ())


def _in_opening(corpus: Corpus) -> Flags:
    """Which words are at the start of their lecture, where its topics are announced."""
    position = np.arange(len(corpus))
    start = np.maximum.accumulate(position * (np.diff(corpus.lecture, prepend=-1) != 0))
    return position - start < _OPENING * np.bincount(corpus.lecture)[corpus.lecture]
