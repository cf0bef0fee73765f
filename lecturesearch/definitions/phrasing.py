"""The signs of a definition in a sentence's wording. Cue words come from the language's grammar."""

import numpy as np

from lecturesearch.definitions.scoring import Signs
from lecturesearch.definitions.sentences import Sentences
from lecturesearch.languages.grammar import WordClass
from lecturesearch.terms.arrays import Flags, Floats
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.signal_phrases import (
    ends_clause,
    follows,
    is_defined,
    is_named,
    runs_on,
)

_FADE = 0.7  # what is left of a cue for each word between it and the term
_REACH = 6  # words


def phrasing(mentions: Candidates, sentences: Sentences) -> Signs:
    """For each mention of a term, what the words around it say."""
    corpus = mentions.corpus
    grammar, among = corpus.language.grammar, corpus.is_among
    first, last = mentions.position, mentions.last_word
    sentence = sentences.of_word[first]
    words_before, words_after = first - sentences.first[sentence], sentences.last[sentence] - last
    is_nested = mentions.inside_longer(np.ones(len(mentions), dtype=bool))
    after_preposition = np.roll(among(grammar.prepositions), 1)  # "in terms of X" names nothing
    names = among(grammar.naming_words) & ~after_preposition
    is_modifier = corpus.is_of_class(WordClass.NOUN, WordClass.ADJECTIVE) & ~names
    is_modified = is_modifier[first - 1] & corpus.joined[first]
    stands_alone = ~(is_nested | is_modified | runs_on(mentions))
    opening = first - follows(mentions, grammar.articles)

    def cue_before(cues: Flags) -> Floats:
        """How near the last cue in the sentence stands to the mention, from 1 down to 0."""
        places = np.append(-len(corpus), np.flatnonzero(cues))
        distance = first - places[places.searchsorted(first) - 1]
        is_near = stands_alone & (distance <= words_before.clip(max=_REACH))
        return is_near * _FADE ** (distance.clip(max=_REACH) - 1)

    def led_by(words: Flags) -> Flags:
        """Whether one of the words comes just before the mention, or before its article."""
        return words[opening - 1] & (opening > sentences.first[sentence])

    is_copula, explains = among(grammar.copulas), among(grammar.explaining_verbs)
    is_alternative = among(grammar.alternatives)
    verbs_so_far = np.cumsum(is_copula | explains)
    has_verb = verbs_so_far[last + words_after.clip(max=_REACH)] > verbs_so_far[last]
    is_opener = among(grammar.clause_openers | grammar.relatives)
    opens_clause = ~corpus.joined[opening] | led_by(is_opener)
    precedes_alternative = np.roll(is_alternative, -1)[last] & (words_after > 0)
    return {
        "cued": (is_named(mentions) | is_defined(mentions)) & ~is_nested,
        "named": cue_before(names),
        "asked": cue_before(among(grammar.what) | explains),
        "subject": (opens_clause & stands_alone & has_verb) * np.log1p(words_after),
        "pointed_out": led_by(is_copula) & stands_alone,
        "second_name": led_by(is_alternative) | precedes_alternative,
        "modified": is_modified,
        "ends_clause": ends_clause(mentions),
        "words_before": np.log1p(words_before),
    }


def tone(sentences: Sentences) -> Signs:
    """For each sentence, its length and the kinds of word that it has."""
    corpus = sentences.corpus
    grammar, among = corpus.language.grammar, corpus.is_among
    after_noun = np.roll(corpus.is_of_class(WordClass.NOUN), 1) & corpus.joined
    kinds = {
        "plans": among(grammar.plans),
        "praise": among(grammar.praise),
        "figures": corpus.is_spelled(lambda word: word[0].isdecimal()),
        "conditions": among(grammar.conditions),
        "arithmetic": among(grammar.arithmetic),
        "narrowing": among(grammar.relatives) & after_noun,
    }
    signs: Signs = {name: np.log1p(sentences.total(words)) for name, words in kinds.items()}
    return signs | {"length": np.log(sentences.words), "question": sentences.is_question}
