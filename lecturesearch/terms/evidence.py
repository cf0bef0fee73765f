"""The signs that a candidate is a term, which the default method weighs in its first stage.

None depends on the subject. Each is an array with one value for each candidate.
"""

import re
from collections.abc import Sequence

import numpy as np

from lecturesearch.languages.grammar import WordClass
from lecturesearch.terms.arrays import Flags, Floats
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.plsa import Topics
from lecturesearch.terms.signal_phrases import ends_clause, follows, is_defined, is_named, runs_on
from lecturesearch.terms.tcs import tcs

Evidence = dict[str, Floats | Flags]

_NEARBY = 15  # words
_BESIDE = 3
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
        **_vocabulary(candidates),
        **_grammar(candidates),
        **_teaching(candidates, titles),
    }


def _use(candidates: Candidates, topics: Topics) -> Evidence:
    """A term is said often, and mostly where its topic is taught."""
    by_lecture = candidates.counts_in(candidates.corpus.lecture)
    return {
        "tcs": np.log1p(tcs(candidates.by_segment, topics, least_entropy=_LEAST_ENTROPY)),
        "frequency_in_best_lecture": np.log(by_lecture.max(axis=1).toarray()),
        "frequency_as_phrase": np.log(candidates.frequency) * (candidates.length > 1),
    }


def _unity(candidates: Candidates) -> Evidence:
    """A term's words hold together, and what stands beside it varies."""
    corpus, frequency = candidates.corpus, candidates.frequency
    rarest_word = candidates.over_words(np.minimum, corpus.times_said)
    return {
        "cohesion": np.log(frequency / rarest_word),
        "branching": np.minimum(*candidates.branching) / np.log2(np.maximum(frequency, 2)),
        "long_phrase": candidates.over_words(np.add, _counted(candidates) * 1) > 2,
        "ends_clause": _rate(candidates, ends_clause(candidates)),
    }


def _vocabulary(candidates: Candidates) -> Evidence:
    """A term's words are long, real words that this course uses more than others do."""
    corpus, language = candidates.corpus, candidates.corpus.language
    keyness, letters = _keyness(candidates), corpus.letters
    counted = _counted(candidates)
    length = candidates.over_words(np.add, counted * 1).clip(1)
    mean_keyness = candidates.over_words(np.add, keyness * counted) / length
    capital = corpus.is_spelled(language.is_name) & ~corpus.opens_sentence
    _, stem = corpus.families
    family_share = corpus.times_said / np.bincount(stem)[stem]

    classroom = corpus.is_among(language.grammar.classroom_words)
    uncommon = corpus.general_frequency < _EVERYDAY  # "good point" is talk, "dew point" is not

    def any_word(flags: Flags) -> Floats:
        return candidates.over_words(np.logical_or, flags)

    return {
        "keyness": candidates.over_words(np.minimum, np.where(counted, keyness, keyness.max())),
        "keyness_as_phrase": mean_keyness * (candidates.length > 1),
        "word_length": np.log(candidates.over_words(np.add, letters * counted).clip(1) / length),
        "tiny_word": any_word((letters < 3) & counted),
        "usual_form": np.log(candidates.mean(family_share[candidates.last_word]))
        * (candidates.length == 1),
        "proper_name": candidates.mean(capital[candidates.last_word]),
        "not_in_dictionary": any_word(~corpus.is_spelled(language.is_word) & ~capital),
        "has_digit": any_word(corpus.is_spelled(lambda word: any(map(str.isdigit, word)))),
        "classroom_talk": any_word(classroom) * (1 - any_word(~classroom & uncommon)),
    }


def _grammar(candidates: Candidates) -> Evidence:
    """A term behaves as a noun."""
    corpus, grammar = candidates.corpus, candidates.corpus.language.grammar
    is_noun = corpus.is_of_class(WordClass.NOUN)[candidates.head_word]
    is_noun &= ~corpus.is_of_class(WordClass.VERB)[candidates.last_word]
    verbal = corpus.is_of_class(WordClass.VERB, WordClass.GERUND, WordClass.ADVERB)
    return {
        "head_is_noun": candidates.mean(is_noun),
        "opens_with_verb": candidates.mean(verbal[candidates.position]) * (candidates.length > 1),
        "after_determiner": _rate(candidates, follows(candidates, grammar.determiners)),
        "after_preposition": _rate(candidates, follows(candidates, grammar.prepositions)),
    }


def _teaching(candidates: Candidates, titles: Sequence[str]) -> Evidence:
    """A term is introduced, defined and put in titles, and not lost in anecdotes or formulas."""
    corpus, grammar = candidates.corpus, candidates.corpus.language.grammar
    named = is_named(candidates)
    is_topic = follows(candidates, grammar.before_topics) & ~runs_on(candidates)
    title_text = " " + " | ".join(map(corpus.language.key, titles)) + " "
    in_title = corpus.is_among(set(title_text.split()) - grammar.stop_words)
    return {
        "named": candidates.total(named) > 0,
        "named_at_first": named[candidates.first_mention],
        "stressed_at_first": ends_clause(candidates)[candidates.first_mention],
        "defined": np.log1p(candidates.total(is_defined(candidates))),
        "talked_about": np.log1p(candidates.total(is_topic)),
        "title_words": candidates.over_words(np.add, in_title * 1) / candidates.length,
        "title_phrase": np.array(
            [" " in key and f" {key} " in title_text for key in candidates.keys]
        ),
        "amid_formula": _company(candidates, corpus.is_spelled(_FORMULA.fullmatch), _BESIDE),
        "amid_anecdote": _company(candidates, corpus.is_among(grammar.personal_words), _NEARBY),
    }


def _counted(candidates: Candidates) -> Flags:
    """Which words count towards a term's length and rarity.

    Where the noun comes first, "de" is how terms are built, and says nothing against one.
    """
    language = candidates.corpus.language
    return ~candidates.corpus.is_among(language.grammar.links if language.noun_comes_first else ())


def _keyness(candidates: Candidates) -> Floats:
    """For each word spoken, the log of its share of the course over its share of general use."""
    corpus = candidates.corpus
    return np.log(corpus.times_said / len(corpus)) - corpus.general_frequency


def _rate(candidates: Candidates, of_each_mention: Floats | Flags) -> Floats:
    """Each candidate's smoothed mean, (sum + 2 * the course's mean) / (mentions + 2)."""
    prior = 2 * of_each_mention.mean()
    return (candidates.total(of_each_mention) + prior) / (candidates.frequency + 2)


def _company(candidates: Candidates, flagged: Flags, reach: int) -> Floats:
    """The share of flagged words among those within `reach` of the candidate's mentions."""
    before = np.concatenate([[0], np.cumsum(flagged)])
    first, after = candidates.position, candidates.last_word + 1
    left = before[first] - before.take(first - reach, mode="clip")
    right = before.take(after + reach, mode="clip") - before[after]
    return _rate(candidates, (left + right) / (2 * reach))
