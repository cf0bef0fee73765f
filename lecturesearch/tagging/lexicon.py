"""Work out ahead what each typed word could mean, so that a search only has to look it up."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from lecturesearch.model import Lexicon, Sense, Term
from lecturesearch.terms.arrays import Ints
from lecturesearch.terms.candidates import Candidates
from lecturesearch.text import english
from lecturesearch.text.tokens import fold, folded_text

_SAME = 4
_RELATED = 1  # "elastic" for "elasticity"


def lexicon(mentions: Candidates, meaning: Ints, ranked: Sequence[Term]) -> Lexicon:
    corpus = mentions.corpus
    lemma_of: dict[str, str] = {}
    said: Counter[str] = Counter()
    _, first, counts = np.unique(corpus.spelling, return_index=True, return_counts=True)
    for spelling, lemma, count in zip(corpus.spellings, corpus.lemma[first], counts, strict=True):
        lemma_of[fold(spelling)] = corpus.lemmas[lemma]
        said[fold(spelling)] += int(count)
    lemma_of = {lemma: lemma for lemma in corpus.lemmas} | lemma_of

    senses = _senses(mentions, meaning, lemma_of)
    lemma_of = {key: key for key in senses if " " not in key} | lemma_of
    return Lexicon(lemma_of, senses, _vocabulary(ranked, said, list(lemma_of)))


def _senses(mentions: Candidates, meaning: Ints, lemma_of: dict[str, str]) -> dict[str, Sense]:
    factors: dict[str, dict[str, int]] = defaultdict(dict)
    families, aliases = defaultdict(list), defaultdict(list)
    for key, number in zip(mentions.keys, meaning.tolist(), strict=True):
        families[key if " " in key else english.stem(key)].append(key)
        aliases[number].append(key)
    for groups, factor in ((families.values(), _RELATED), (aliases.values(), _SAME)):
        for group in groups:
            for key in group:
                factors[key].update(dict.fromkeys(group, factor))
    for key in mentions.keys:
        if all(len(word) == 1 for word in key.split()):  # "DNA" finds "D N A"
            factors.setdefault(key.replace(" ", ""), factors[key])

    forms = defaultdict(list)
    for form, lemma in lemma_of.items():
        forms[lemma].append(form)

    def marks(keys: dict[str, int]) -> list[str]:
        lemmas = {lemma for key in keys for lemma in key.split()}
        return sorted(form for lemma in lemmas - english.STOP_WORDS for form in forms[lemma])

    return {key: Sense(factors=keys, marks=marks(keys)) for key, keys in factors.items()}


def _vocabulary(ranked: Sequence[Term], said: Counter[str], forms: list[str]) -> list[str]:
    """Key terms, then words by frequency, then other phrases."""
    spelled = [(folded_text(term.term), term.accepted) for term in ranked]
    key_terms = [spelling for spelling, accepted in spelled if accepted]
    phrases = [spelling for spelling, _ in spelled if " " in spelling]
    by_frequency = sorted(forms, key=lambda form: (-said[form], form))
    return list(dict.fromkeys(key_terms + by_frequency + phrases))
