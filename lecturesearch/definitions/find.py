"""Choose each key term's likeliest definitions: score sentences, then the quotes around them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lecturesearch.definitions.quotes import Quotes, find_quotes
from lecturesearch.definitions.scoring import log_chance, log_odds
from lecturesearch.definitions.sentences import Sentences
from lecturesearch.definitions.uses import Uses, find_uses
from lecturesearch.definitions.weights import QUOTE_WEIGHTS, SHOWN_FROM, USE_WEIGHTS
from lecturesearch.model import Definition
from lecturesearch.terms.arrays import Floats, Ints, best_first
from lecturesearch.terms.candidates import Candidates

_KEPT = 3  # for each term


Found = dict[str, list[tuple[int, Definition]]]  # by key, each with the segment of its mention


class Evidence(NamedTuple):
    """What a course says of its key terms, before it is weighed."""

    sentences: Sentences
    uses: Uses
    number_of: dict[str, int]  # by key, a term's number in `uses`; synonyms share one


def find_definitions(mentions: Candidates, meaning: Ints, term_of: Mapping[str, str]) -> Found:
    """By key, each key term's few likeliest definitions, best first. None overlaps another.

    `meaning` numbers the candidates, alike for aliases, and `term_of` maps keys to the key terms
    that they name. A term is left out if the speech has it in no whole statement.
    """
    evidence = gather(mentions, meaning, term_of)
    return choose(evidence, USE_WEIGHTS, QUOTE_WEIGHTS) if evidence else {}


def gather(mentions: Candidates, meaning: Ints, term_of: Mapping[str, str]) -> Evidence | None:
    """The uses of the key terms in speech, or `None` if the course mentions none."""
    corpus = mentions.corpus
    pairs = zip(mentions.keys, meaning.tolist(), strict=True)
    meaning_of = {term_of[key]: number for key, number in pairs if key in term_of}
    if not meaning_of:
        return None
    meant = np.unique(list(meaning_of.values()))
    is_meant = np.isin(meaning, meant)
    sentences = Sentences.of(corpus)
    uses = find_uses(mentions.select(is_meant), meant.searchsorted(meaning[is_meant]), sentences)
    number_of = {key: int(meant.searchsorted(number)) for key, number in meaning_of.items()}
    return Evidence(sentences, uses, number_of)


def choose(
    evidence: Evidence, use_weights: Mapping[str, float], quote_weights: Mapping[str, float]
) -> Found:
    """What `find_definitions` gives, by these weights."""
    sentences, uses, number_of = evidence
    quotes = find_quotes(uses, log_odds(uses.signs, use_weights), sentences)
    confidence: Floats = np.exp(log_chance(log_odds(quotes.signs, quote_weights)))
    if not sentences.corpus.is_english:
        # The weights are fitted to English, so elsewhere only an outright cue vouches for a quote.
        confidence *= np.where(uses.signs["cued"][quotes.use], 1, SHOWN_FROM)

    corpus, kept = sentences.corpus, _best_apart(quotes, confidence)

    def definition(key: str, quote: int) -> tuple[int, Definition]:
        first, last, word = (
            quotes.first[quote],
            quotes.last[quote],
            uses.position[quotes.use[quote]],
        )
        opening, offset = sentences.start(first)
        chance = float(confidence[quote].round(3))
        return int(corpus.segment[word]), Definition(
            key=key,
            text=sentences.text(first, last),
            start=corpus.segments[opening].time_at(offset),
            mention=int(corpus.start[word]),
            confidence=chance,
            is_shown=chance >= SHOWN_FROM,
        )

    return {
        key: [definition(key, quote) for quote in kept[term]]
        for key, term in number_of.items()
        if term in kept
    }


def _best_apart(quotes: Quotes, confidence: Floats) -> dict[int, list[int]]:
    """By term, the numbers of its few likeliest quotes that share no sentence."""
    kept: dict[int, list[int]] = defaultdict(list)
    quoted: dict[int, set[int]] = defaultdict(set)
    order = best_first(confidence)
    rows = np.c_[order, quotes.term[order], quotes.first[order], quotes.last[order]]
    for quote, term, first, last in rows.tolist():
        if len(kept[term]) < _KEPT and quoted[term].isdisjoint(span := range(first, last + 1)):
            quoted[term].update(span)
            kept[term].append(quote)
    return kept
