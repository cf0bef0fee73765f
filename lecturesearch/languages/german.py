"""German, where capitals mark the nouns and terms are often compounds."""

import re
from collections.abc import Iterator

import simplemma

from lecturesearch.languages.grammar import Grammar, WordClass, word_set
from lecturesearch.languages.language import Language
from lecturesearch.text.lexicon import QueryRules

_ARTICLES = word_set("der die das den dem des ein eine einen einem einer eines")
_DETERMINERS = _ARTICLES | word_set(
    """dieser diese dieses diesen diesem jeder jede jedes jeden jedem kein keine keinen keinem
    keiner unser unsere unseren unserem unserer seine seinen seinem seiner ihre ihren ihrem ihrer
    mein meine meinen meinem meiner im am zum zur vom beim ins"""
)
_PREPOSITIONS = word_set("von mit für in an auf aus bei durch über zwischen nach ohne als zu um")
_STOP_WORDS = (
    _DETERMINERS
    | _PREPOSITIONS
    | word_set(
        """und oder aber also wenn dann dass weil ob wie was wer wo warum so da hier jetzt ja nein
        nicht auch noch nur schon mal sehr ich du er sie es wir ihr man mich mir uns euch sich ihnen
        ist sind war waren sein bin hat haben habe hatte wird werden wurde kann können muss"""
    )
)
_GRAMMAR = Grammar(
    stop_words=_STOP_WORDS,
    empty_words=_STOP_WORDS
    | word_set(
        """vor unter gegen bis seit ab neben hinter wegen während pro denn doch sondern sowie damit
        dabei dafür dazu daran darauf darum darüber davon daraus deshalb daher nämlich eben halt
        eigentlich einfach genau gerade gleich ganz immer nie wieder etwa fast dort nun heute morgen
        gestern bitte danke okay ok äh ähm naja na gut alle alles allen aller etwas nichts viel
        viele vielen mehr weniger bisschen paar beide beiden andere anderen anderes welche welcher
        welches selbst ihn ihm dich dir wäre würde würden hätte könnte müssen soll sollen sollte
        will wollen darf dürfen möchte gibt geht macht machen sagen sagt sehen kommt kommen
        zwei drei vier fünf zehn hundert nächste nächsten nächstes letzte letzten letztes
        ding dinge sache sachen leute art weise"""
    ),
    classroom_words=word_set(
        """vorlesung kurs kapitel abschnitt folie video hausaufgabe klausur prüfung übung buch
        übungsblatt skript semester woche student professor frage antwort beispiel aufgabe problem
        idee fall grund punkt teil sinn bild tafel minute moment mensch geschichte trick thema
        begriff wort seite ende anfang stelle"""
    ),
    personal_words=word_set("ich mir mich mein meine du ihnen euch war"),
    articles=_ARTICLES,
    determiners=_DETERMINERS,
    prepositions=_PREPOSITIONS,
    links=word_set("der des von und"),
    before_topics=word_set("über um"),
    naming_words=word_set("nennen heissen sogenannt genannt bezeichnen begriff definieren"),
    naming_bridges=_ARTICLES | word_set("man wir als sich sie es"),
    clause_openers=word_set("ein eine der die das also"),
    copulas=word_set("ist sind"),
    definition_openers=_ARTICLES | word_set("einfach nichts definieren"),
    defining_verbs=word_set("bedeuten beschreiben besagen"),
    what=word_set("was"),
    before_asked=_ARTICLES | word_set("ist sind"),
)
_SHORTEST_PIECE = 5  # letters; shorter ones turn up inside words by chance
_ADJECTIVE_ENDING = r"(?:isch|lich|ig|bar|al|är|iv|ell|end|los)(?:e[mnrs]?)?$"


class German(Language):
    """German, with lemmas and parts of speech from simplemma's dictionary."""

    code = "de"
    grammar = _GRAMMAR
    query_rules = QueryRules.of(
        articles="der die das ein eine",
        asking="was wie warum wann wo wer welche wozu erkläre definition bedeutung",
        leading="""ist sind war bedeutet heisst versteht funktioniert berechnet wird man ich unter
            von mit den dem einer einem genau eigentlich unterschied zwischen""",
        trailing="ist sind bedeutet funktioniert berechnet definiert genau",
        endings="en: en:e e: er: es: em: s: n:",
    )
    signposts = (
        r"(?i)(?:nächste|letzte|vorige)[nrs]? (?:Mal|Woche|Vorlesung|Kapitel)|später (?:noch|mehr)"
    )
    variants = {"ß": "ss"}  # noqa: RUF012

    def __init__(self, *, has_capitals: bool = True) -> None:
        """Without `has_capitals`, as in some automatic captions, any word may be a noun."""
        self._has_capitals = has_capitals

    def lemma(self, word: str) -> str:
        """The word's dictionary form, folded. Function words and acronyms are only folded."""
        is_empty = self.fold(word) in _GRAMMAR.empty_words
        return self.fold(word if is_empty or word.isupper() else self._headword(word))

    def pieces(self, lemma: str) -> Iterator[str]:
        """The lemma's beginnings and endings that are long enough to be parts of a compound."""
        for length in range(_SHORTEST_PIECE, len(lemma) - 2):
            yield from (lemma[:length], lemma[-length:])

    def word_class(self, word: str) -> WordClass:
        """The word's part of speech, told from its dictionary form's capital and ending."""
        if super().word_class(word) == WordClass.FUNCTION:
            return WordClass.FUNCTION
        headword = self._headword(word)
        if not headword.islower():
            return WordClass.NOUN
        is_declined = re.search("(?:t|nd|en)e[mnrs]?$", word) and not headword.startswith(word[:-2])
        is_verb = re.search("(?:en|[lr]n)$", headword) and not is_declined
        return WordClass.VERB if is_verb else WordClass.ADJECTIVE

    def is_name(self, word: str) -> bool:
        """Always false: every German noun has a capital, so a capital does not mark a name."""
        return False

    def is_headword(self, phrase: str, key: str) -> bool:
        """Whether the phrase is nominative singular: "freier Fall", and not "freien Fall"."""
        *adjectives, noun = self.folded(phrase).split()
        return key.split()[-1] == noun and not any(w.endswith(("en", "em")) for w in adjectives)

    def letters(self, word: str) -> float:
        """The word's length in English letters, scaled down since German words run longer."""
        return 0.8 * len(word) if len(word) > 3 else len(word)

    def _headword(self, word: str) -> str:
        """As a dictionary lists it: with a capital if it is a noun."""
        if not word.isalpha() or len(word) > 60:
            return word
        if self._has_capitals or re.search(_ADJECTIVE_ENDING, word):
            return simplemma.lemmatize(word, "de", low_memory=True)
        noun, other = (simplemma.lemmatize(w, "de", low_memory=True) for w in (word.title(), word))
        is_infinitive = noun.lower() == other == word and word.endswith("en")
        return other if is_infinitive else noun
