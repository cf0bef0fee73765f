"""Work out ahead what each typed word could mean, so that a search only has to look it up."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from lecturesearch.languages.language import Language
from lecturesearch.model import Term
from lecturesearch.terms.aliases import closed_up
from lecturesearch.terms.arrays import Ints, best_first
from lecturesearch.terms.candidates import Candidates
from lecturesearch.text.lexicon import Lexicon, Sense
from lecturesearch.text.script import has_syllables
from lecturesearch.text.tokens import words

_SAME = 4
_RELATED = 1  # "elastic" for "elasticity", and "Bindungsenergie" for "Energie"
_KEY_TERM = 2  # times the others, where a query has both kinds of word

_Factors = dict[str, dict[str, int]]


def build_lexicon(
    mentions: Candidates, meaning: Ints, ranked: Sequence[Term], merged: Mapping[str, str]
) -> Lexicon:
    """The lexicon with which a query finds these mentions.

    `meaning` is what `aliases.meanings` gives, and `merged` has the key term for each key that the
    instructor renamed or merged.
    """
    corpus, language = mentions.corpus, mentions.corpus.language
    lemma_of: dict[str, str] = {}
    said: Counter[str] = Counter()
    _, first, counts = np.unique(corpus.spelling, return_index=True, return_counts=True)
    for spelling in best_first(counts.astype(float)).tolist():  # of two that fold alike, the usual
        form = language.fold(corpus.spellings[spelling])
        lemma_of.setdefault(form, corpus.lemmas[corpus.lemma[first[spelling]]])
        said[form] += int(counts[spelling])
    lemma_of = {lemma: lemma for lemma in corpus.lemmas} | lemma_of

    key_terms = {term.key: language.folded(term.term) for term in ranked if term.accepted}
    factors = _factors(mentions.keys, meaning, language)
    for member, term in merged.items():  # a new name may never have been said
        if term in key_terms:
            factors[term] = factors[member] | factors[term]
            for form, lemma in zip(key_terms[term].split(), term.split(), strict=False):
                lemma_of.setdefault(form, lemma)
    senses = _senses(factors, lemma_of, key_terms, language)
    lemma_of = (
        language.forms(corpus.lemmas) | {key: key for key in senses if " " not in key} | lemma_of
    )

    by_use = sorted(lemma_of, key=lambda word: (-said[word], word))
    phrases = {term.key: language.folded(term.term) for term in ranked if " " in term.key}
    others = [key for key in senses if " " in key and key not in phrases]
    vocabulary = dict.fromkeys([*key_terms.values(), *by_use, *phrases.values(), *others])
    letters = set(
        "".join([*lemma_of, *language.query_rules.leading, *language.query_rules.trailing])
    )
    variants = {old: new for old, new in language.variants.items() if letters.issuperset(new)}
    return Lexicon(
        lemma_of, senses, list(key_terms.values()), list(vocabulary), variants, language.query_rules
    )


def _factors(keys: list[str], meaning: Ints, language: Language) -> _Factors:
    """For each key, what to look up: itself, its aliases and its relatives."""
    families, aliases = defaultdict(list), defaultdict(list)
    for key, number in zip(keys, meaning.tolist(), strict=True):
        families[key if " " in key else language.stem(key)].append(key)
        aliases[number].append(key)
    factors: _Factors = defaultdict(dict)
    for groups, factor in ((families.values(), _RELATED), (aliases.values(), _SAME)):
        for group in groups:
            for key in group:
                factors[key].update(dict.fromkeys(group, factor))
    for key in keys:
        if len(closed_up(key)) <= len(key.split()):  # "DNA" finds "D N A", and "A*" finds "A star"
            factors.setdefault(closed_up(key), factors[key])
    for word in (key for key in keys if " " not in key):
        for piece in language.pieces(word):
            if piece in factors or has_syllables(piece):
                factors[piece].setdefault(word, _RELATED)
    return factors


def _senses(
    factors: _Factors, lemma_of: dict[str, str], key_terms: Collection[str], language: Language
) -> dict[str, Sense]:
    forms = defaultdict(list)
    for form, lemma in lemma_of.items():
        if lemma not in language.grammar.stop_words:
            forms[lemma].append(" ".join(words(form)) if has_syllables(form) else form)

    def sense(key: str) -> Sense:
        lemmas = {lemma for other in factors[key] for lemma in other.split()}
        boost = _KEY_TERM if key in key_terms else 1
        return Sense(
            factors={other: boost * factor for other, factor in factors[key].items()},
            marks=sorted(form for lemma in lemmas for form in forms[lemma]),
            is_key_term=key in key_terms,
        )

    return {key: sense(key) for key in factors}
