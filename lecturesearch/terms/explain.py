"""Say why a word or phrase is or is not a key term."""

from lecturesearch.model import LONGEST_TERM, Method
from lecturesearch.terms import two_stage
from lecturesearch.terms.arrays import best_first
from lecturesearch.terms.dataset import Dataset
from lecturesearch.terms.edits import Edits
from lecturesearch.terms.ranking import Ranking
from lecturesearch.text.wording import counted

_SHOWN = 5  # signs on each side
_NOTABLE = 0.1  # points
# What it means for a sign to be above its mean, and below.
MEANINGS = {
    "spread": ("many lectures say it", "few lectures say it"),
    "tcs": ("it keeps to one topic", "it keeps to no one topic"),
    "frequency_in_best_lecture": ("one lecture says it often", "no lecture says it often"),
    "frequency_as_phrase": ("it is a phrase that recurs", "it is not a phrase that recurs"),
    "is_phrase": ("it is a phrase", "it is a single word"),
    "cohesion": ("its words are seldom said without it", "its words are mostly said without it"),
    "attraction": ("its words meet far more than by chance", "it is no close-knit phrase"),
    "owns_head": ("its noun is seldom said without it", "its noun is mostly said without it"),
    "said_alone": ("it often stands by itself", "it seldom stands by itself"),
    "branching": ("the words around it vary", "the words around it hardly vary"),
    "long_phrase": ("it is long", "it is short"),
    "ends_clause": ("it often ends a clause", "it seldom ends a clause"),
    "keyness": ("the course uses it far more than others do", "it has an everyday word"),
    "everyday_word": ("it is no rare single word", "it is no everyday single word"),
    "word_length": ("its words are long", "its words are short"),
    "tokens": ("it has an unusual word", "it has no unusual word"),
    "substance": ("each of its words says much", "it has a word that says little"),
    "usual_form": ("it is its word's usual form", "another form of the word is more usual"),
    "abstract_noun": ("it ends as abstract nouns do", "it does not end as abstract nouns do"),
    "names_a_kind": ("it names a law, a method or the like", "it names no law or method"),
    "before_a_kind": ("a word like “law” often follows", "a word like “law” seldom follows"),
    "acronym": ("it is an acronym", "it is no acronym"),
    "proper_name": ("it looks like a name", "it does not look like a name"),
    "not_in_dictionary": ("it is not in the dictionary", "it is in the dictionary"),
    "symbol": ("it is spelt like a variable", "it is not spelt like a variable"),
    "vague": ("it opens with a vague word", "it does not open with a vague word"),
    "classroom_talk": ("any teacher might say it", "it is not classroom talk"),
    "head_is_noun": ("it is a noun", "it is not a noun"),
    "opens_with_verb": ("it opens with a verb", "it does not open with a verb"),
    "opens_with_adjective": ("it has an adjective in front", "it has no adjective in front"),
    "after_noun": ("it often follows a noun", "it seldom follows a noun"),
    "after_symbol": ("it often follows a symbol", "it seldom follows a symbol"),
    "after_determiner": ("it often follows an article", "it seldom follows an article"),
    "after_preposition": ("it often follows a preposition", "it seldom follows a preposition"),
    "named": ("the lecturer names it (“we call this”)", "the lecturer never names it"),
    "called": ("it follows “is called” or the like", "it never follows “is called”"),
    "pointed_out": ("it is pointed out (“that is the”)", "it is never pointed out"),
    "named_at_first": ("it is named when first said", "it is not named when first said"),
    "stressed_at_first": ("its first mention ends a clause", "its first mention is in mid-clause"),
    "defined": ("the lecturer defines it", "the lecturer never defines it"),
    "talked_about": ("it is announced as a topic", "it is never announced as a topic"),
    "title_words": ("its words are in titles or headings", "its words are in no title"),
    "whole_title": ("it is a title or a heading", "it is no title by itself"),
    "in_opening": ("it is often said as a lecture opens", "it is seldom said as a lecture opens"),
    "amid_anecdote": ("it comes up in personal talk", "it seldom comes up in personal talk"),
    "amid_formula": ("it stands among numbers and symbols", "it stands apart from formulas"),
    "on_subject": ("its meaning is near the subject's", "its meaning is far from the subject's"),
}


def explain(text: str, dataset: Dataset, method: Method, ranking: Ranking) -> list[str]:
    """Lines that tell a person why `text` is or is not a key term, the verdict first."""
    key = dataset.candidates.corpus.language.key(text)
    if method == Method.TWO_STAGE and (edited := _as_edited(key, dataset.edits)):
        return [f"“{text}” {edited}."]
    if key not in ranking.candidates.keys:
        return [f"“{text}” is not a candidate: {_why_not_a_candidate(key, dataset)}."]
    terms, number = ranking.terms(), ranking.candidates.keys.index(key)
    place, term = next((i, term) for i, term in enumerate(terms, start=1) if term.key == key)
    lines = [
        f"“{term.term}” is {'' if term.accepted else 'not '}a key term.",
        f"It is said {counted(term.mentions, 'time')}, scores {term.score:.2f}, and is number "
        f"{place:,} of {len(terms):,} candidates; the best {ranking.accepted:,} are key terms.",
    ]
    if method == Method.TWO_STAGE and (others := dataset.second_names(terms).get(key)):
        lines.append(f"It is also said as {', '.join(f'“{other.term}”' for other in others)}.")
    if number in ranking.set_aside:
        lines.append(f"It was moved down, since {ranking.set_aside[number]}.")
    return lines + (_signs(dataset, number) if method == Method.TWO_STAGE else [])


def _as_edited(key: str, edits: Edits) -> str | None:
    if key in edits.banned:
        return "is not a key term: the settings ban it"
    if name := edits.names.get(edits.filed_under.get(key, key)):
        return f"is a key term: the settings name it “{name}”"
    return "is a key term: the settings pin or define it" if key in edits.pinned else None


def _signs(dataset: Dataset, number: int) -> list[str]:
    first = two_stage.first_stage(dataset)
    place = best_first(first.scores).tolist().index(number) + 1
    values = first.rows[number]
    points = first.network.points(values)
    order = best_first(points).tolist()
    shown = [
        i for i in dict.fromkeys(order[:_SHOWN] + order[-_SHOWN:]) if abs(points[i]) >= _NOTABLE
    ]
    return [
        f"The first stage made it number {place:,}, mainly by these points:",
        *(f"  {points[i]:+.1f}  {MEANINGS[first.names[i]][int(values[i] < 0)]}" for i in shown),
    ]


def _why_not_a_candidate(key: str, dataset: Dataset) -> str:
    corpus, lemmas = dataset.candidates.corpus, key.split()
    if key in dataset.candidates.keys:
        return "this method takes only nouns of high TF-IDF, and phrases with clear boundaries"
    if not 0 < len(lemmas) <= LONGEST_TERM:
        return f"a term has 1 to {LONGEST_TERM} words"
    if (times := int(corpus.places_of(key).sum())) < 2:
        return "it is said only once" if times else "it is never said"
    return f"it is said {times:,} times, but does not have the shape of a noun phrase"
