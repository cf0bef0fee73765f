"""Work out ahead what each typed word could mean, so that a search only has to look it up."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from lecturesearch.model import Lexicon, Sense, Term
from lecturesearch.tagging.aliases import closed_up
from lecturesearch.terms.arrays import Ints
from lecturesearch.terms.candidates import Candidates
from lecturesearch.text import english
from lecturesearch.text.tokens import fold, folded_text

_SAME = 4
_RELATED = 1  # "elastic" for "elasticity"
_KEY_TERM = 2  # times the others, where a query has both kinds of word


def lexicon(mentions: Candidates, meaning: Ints, ranked: Sequence[Term]) -> Lexicon:
    corpus = mentions.corpus
    lemma_of = {lemma: lemma for lemma in corpus.lemmas}
    said: Counter[str] = Counter()
    _, first, counts = np.unique(corpus.spelling, return_index=True, return_counts=True)
    for spelling, lemma, count in zip(corpus.spellings, corpus.lemma[first], counts, strict=True):
        lemma_of[fold(spelling)] = corpus.lemmas[lemma]
        said[fold(spelling)] += int(count)

    key_terms = {term.key: folded_text(term.term) for term in ranked if term.accepted}
    senses = _senses(_factors(mentions.keys, meaning), lemma_of, key_terms)
    lemma_of = {key: key for key in senses if " " not in key} | lemma_of

    words = sorted(lemma_of, key=lambda word: (-said[word], word))
    phrases = {term.key: folded_text(term.term) for term in ranked if " " in term.key}
    others = [key for key in senses if " " in key and key not in phrases]
    vocabulary = dict.fromkeys([*key_terms.values(), *words, *phrases.values(), *others])
    return Lexicon(lemma_of, senses, list(key_terms.values()), list(vocabulary))


def _factors(keys: list[str], meaning: Ints) -> dict[str, dict[str, int]]:
    """For each key, what to look up: itself, its aliases and its relatives."""
    families, aliases = defaultdict(list), defaultdict(list)
    for key, number in zip(keys, meaning.tolist(), strict=True):
        families[key if " " in key else english.stem(key)].append(key)
        aliases[number].append(key)
    factors: dict[str, dict[str, int]] = defaultdict(dict)
    for groups, factor in ((families.values(), _RELATED), (aliases.values(), _SAME)):
        for group in groups:
            for key in group:
                factors[key].update(dict.fromkeys(group, factor))
    for key in keys:
        if len(closed_up(key)) <= len(key.split()):  # "DNA" finds "D N A", and "A*" finds "A star"
            factors.setdefault(closed_up(key), factors[key])
    return factors


def _senses(
    factors: dict[str, dict[str, int]], lemma_of: dict[str, str], key_terms: Collection[str]
) -> dict[str, Sense]:
    forms = defaultdict(list)
    for form, lemma in lemma_of.items():
        if lemma not in english.STOP_WORDS:
            forms[lemma].append(form)

    def sense(key: str) -> Sense:
        lemmas = {lemma for other in factors[key] for lemma in other.split()}
        boost = _KEY_TERM if key in key_terms else 1
        return Sense(
            factors={other: boost * factor for other, factor in factors[key].items()},
            marks=sorted(form for lemma in lemmas for form in forms[lemma]),
            is_key_term=key in key_terms,
        )

    return {key: sense(key) for key in factors}
