"""Work out ahead what each typed word could mean, so that a search only has to look it up."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lecturesearch.languages.language import Language
from lecturesearch.model import Term
from lecturesearch.tagging.names import Names
from lecturesearch.tagging.postings import Postings
from lecturesearch.tagging.teaching import Teaching
from lecturesearch.terms.arrays import Floats, Ints
from lecturesearch.terms.corpus import Corpus
from lecturesearch.text.lexicon import BEST_TEACHING, PRESENCE_UNIT, Lexicon, Sense
from lecturesearch.text.notation import symbols
from lecturesearch.text.script import has_chinese, has_syllables
from lecturesearch.text.tokens import words

_LIKELY_TERMS = 1500  # a typo may stand for a phrase among so many candidates
_WEIGHT_UNIT = 10
_COMMONEST = -3  # the log frequency of a language's commonest word
_DEPTH_UNIT = 30
_BREADTH = 0.1  # the power of its count of segments


def build_lexicon(
    senses: Mapping[str, Sense], names: Names, ranked: Sequence[Term], corpus: Corpus
) -> Lexicon:
    """The senses of a course's names, with the word lists that lead from a typed word to them."""
    language = corpus.language
    key_terms = {term.key: language.folded(term.term) for term in ranked if term.accepted}
    single = {key: key for key in senses if " " not in key}
    lemma_of = language.forms(corpus.lemmas) | single | names.lemmas
    for key, spelling in key_terms.items():  # a new name may never have been said
        for form, lemma in zip(spelling.split(), key.split(), strict=False):
            lemma_of.setdefault(form, lemma)
    by_use = sorted(names.uses.keys() | corpus.lemmas, key=lambda word: (-names.uses[word], word))
    phrases = [language.folded(term.term) for term in ranked[:_LIKELY_TERMS] if " " in term.key]
    rules = language.query_rules
    letters = set("".join([*lemma_of, *rules.leading, *rules.trailing]))
    return Lexicon(
        lemmas=lemma_of,
        senses={**senses, **dict(_symbol_senses(corpus))},
        key_terms=list(key_terms.values()),
        vocabulary=list(dict.fromkeys([*key_terms.values(), *by_use, *phrases])),
        stop_words=_stop_words(language, lemma_of, senses),
        languages=(language.code, "zh") if has_chinese("".join(key_terms)) else (language.code,),
        variants={old: new for old, new in language.variants.items() if letters.issuperset(new)},
        rules=rules,
    )


def _word_weights(keys: Sequence[str], said_in: Ints, corpus: Corpus) -> Floats:
    """How much each key counts in a query: sqrt(its rarity in the course * that in the language).

    `said_in` has how many segments say each. A phrase is as rare as its rarest word.
    """
    language, size = corpus.language, len(corpus.segments)
    general = {
        word: language.log_frequency(word) for word in {w for key in keys for w in key.split()}
    }
    rarest = np.array([min(map(general.__getitem__, key.split())) for key in keys])
    in_course = np.log1p((size - said_in + 0.5) / (np.where(said_in, said_in, size / 150) + 0.5))
    return _WEIGHT_UNIT * np.sqrt(in_course * (_COMMONEST - rarest).clip(1))


def senses_of(
    names: Names, postings: Postings, taught: Teaching, defined: Mapping[int, str], corpus: Corpus
) -> dict[str, Sense]:
    """A sense for each name. `defined` has the key of each meaning's definitions.

    Its depth is 30 * exp(best score / 2) * n^0.1, where n segments mention it.
    """
    marks_of = _marks(names, corpus.language)
    depths = _DEPTH_UNIT * np.exp(taught.best / 2) * np.bincount(taught.meaning) ** _BREADTH
    depth_of = np.ceil(depths).astype(int).tolist()

    def sense(finds: dict[int, bool], weight: int, columns: tuple[str, str, str]) -> Sense:
        same = [meaning for meaning, is_same in finds.items() if is_same]
        depth = max(map(depth_of.__getitem__, same or finds), default=0)
        marks = sorted(set().union(*map(marks_of.__getitem__, finds)))
        return Sense(weight, depth, marks, sorted(filter(None, map(defined.get, same))), *columns)

    said_in = np.bincount(postings.sense[postings.teaching > 0], minlength=len(names.keys))
    weights = np.ceil(_word_weights(names.keys, said_in, corpus)).astype(int).tolist()
    made = map(sense, names.finds, weights, postings.strings(len(names.keys)))
    return dict(zip(names.keys, made, strict=True))


def _marks(names: Names, language: Language) -> dict[int, set[str]]:
    """For each meaning, the forms in which its words are said."""
    forms: dict[str, list[str]] = defaultdict(list)
    marks: dict[int, set[str]] = defaultdict(set)
    for form in names.uses:
        if names.lemmas[form] not in language.grammar.stop_words:
            forms[names.lemmas[form]].append(" ".join(words(form)) if has_syllables(form) else form)
    for key, meaning in names.meaning_of.items():
        marks[meaning].update(*map(forms.__getitem__, key.split()))
    return marks


def _symbol_senses(corpus: Corpus) -> Iterator[tuple[str, Sense]]:
    """A sense for each operator or the like that is written. It is best taught where it is most."""
    places: dict[str, Counter[int]] = defaultdict(Counter)
    for number in np.unique(corpus.segment).tolist():
        for symbol in symbols(corpus.segments[number].text):
            places[symbol][number] += 1
    for symbol, counts in places.items():
        segment, count = np.array(list(counts.items())).T
        presence = np.rint(PRESENCE_UNIT * np.sqrt(count)).astype(int)
        postings = Postings(
            0 * segment, segment, presence, 1 + (BEST_TEACHING - 1) * count // count.max()
        )
        weight = math.ceil(_word_weights([symbol], np.array([len(counts)]), corpus)[0])
        marks = [" ".join(words(symbol))] if words(symbol) else []
        yield symbol, Sense(weight, _DEPTH_UNIT, marks, [], *postings.strings(1)[0])


def _stop_words(
    language: Language, lemma_of: Mapping[str, str], senses: Mapping[str, Sense]
) -> list[str]:
    """The stop words by which nothing is looked up, even with other stop words."""
    listed = language.grammar.stop_words
    needed = {word for key in senses if listed.issuperset(key.split()) for word in key.split()}
    plain = (word for word in listed - needed if lemma_of.get(word, word) == word)
    return sorted(word for word in plain if not has_syllables(word))
