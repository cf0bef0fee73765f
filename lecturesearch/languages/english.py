"""English, which has a list of tagged words to go by."""

import re
from functools import cache, lru_cache
from pathlib import Path

import simplemma

from lecturesearch.languages.english_queries import QUERY_RULES
from lecturesearch.languages.grammar import Grammar, WordClass, word_set
from lecturesearch.languages.language import Language, frequencies, log_frequency
from lecturesearch.text.tokens import fold

_ARTICLES = word_set("a an the")
_GRAMMAR = Grammar(
    stop_words=_ARTICLES
    | word_set(
        """and or but so if then than as of to in on at by for from with about into out up
        i me my you your he she his her it its we us our they them their this that these those
        is are was were be been am do does did have has had can could will would should going gonna
        not no there here what which who when where why how just very now all some like get ok okay
        i'm i'll i've you're we're we'll we've they're don't"""
    ),
    # The tag list files these under open classes.
    empty_words=word_set(
        """be am is are was were been being have has had having do does did doing done get gets got
        getting gotten go goes going gone went gonna wanna gotta let lets say says said saying see
        want know think ok okay yeah yes um uh ah oh er hmm right well sorry thanks hello hi bye
        other others same such own many much more most less few several whole little next last
        thing things stuff guy guys lot lots bit kind kinds way ways something anything nothing
        everything someone anyone everyone somebody anybody nobody everybody today tomorrow
        yesterday etc cetera cannot ones not so just very now then here there also too again always
        never really actually basically maybe only even still already quite"""
    ),
    classroom_words=word_set(
        """lecture course chapter section slide video homework exam quiz textbook book semester week
        student professor instructor question answer example exercise problem idea case fact reason
        point part sense sort picture board blackboard minute moment people person story trick"""
    ),
    personal_words=word_set("i i'm me my you your he she his was"),
    modifiers=word_set("one two three right"),
    kinds=word_set(
        """theorem law principle rule effect method algorithm model theory equation formula property
        hypothesis lemma paradox criterion test analysis distribution transform inequality identity
        condition process cycle reaction constant coefficient ratio factor index function
        approximation problem technique syndrome act"""
    ),
    vague_words=word_set(
        """different various certain particular specific actual real simple basic general important
        interesting good bad big small large huge tiny nice great new old first second third final
        previous following original entire overall given possible usual typical similar
        corresponding additional extra single main key easy hard difficult best better bigger
        smaller larger higher lower correct wrong exact appropriate relevant resulting individual
        current"""
    ),
    own_plurals=word_set(
        "futures odds customs damages humanities commons proceeds statistics graphics surroundings"
    ),
    articles=_ARTICLES,
    determiners=_ARTICLES
    | word_set("this that these those each every its their our your my any some no"),
    prepositions=word_set("of about in on with for by from between through into as"),
    links=word_set("of to and in per from"),
    before_topics=word_set("about"),
    naming_words=word_set(
        "called call known term termed named define defined definition concept notion"
    ),
    naming_bridges=_ARTICLES | word_set("of as it this that them"),
    clause_openers=word_set("a an so now"),
    copulas=word_set("is are"),
    definition_openers=_ARTICLES
    | word_set("just simply basically when where how defined something"),
    defining_verbs=word_set("means refer"),
    what=word_set("what"),
    before_asked=word_set("a an is are by"),
    explaining_verbs=word_set(
        "mean means meaning meant refer referred says tell describe measure represent"
    ),
    relatives=word_set("which where that who whose"),
    alternatives=word_set("or"),
    conditions=word_set("if when whenever"),
    arithmetic=word_set("equal plus minus divided over squared"),
    plans=word_set(
        "going gonna will we'll i'll let want today later next talk discuss introduce topic"
    ),
    praise=word_set("important very interesting good nice great really useful"),
    abbreviations=word_set("dr mr mrs prof vs"),
)
_CLASS_OF_TAG = {
    **dict.fromkeys(["NN", "NNS", "NNP", "NNPS", "FW"], WordClass.NOUN),
    **dict.fromkeys(["VB", "VBP", "VBZ", "VBD"], WordClass.VERB),
    **dict.fromkeys(["JJ", "JJR", "JJS"], WordClass.ADJECTIVE),
    **dict.fromkeys(["IN", "CC"], WordClass.CONNECTIVE),
    "RB": WordClass.ADVERB,
    "VBG": WordClass.GERUND,
    "VBN": WordClass.PARTICIPLE,
}
SPOKEN_SIGNS = {"star": "*", "sharp": "#", "plus plus": "++"}
_PLURALS = [
    (r"(?<=..)ies$", "y"),
    (r"(?:(?<=ss|ch|sh|us)|(?<=[xo]))es$", ""),
    (r"(?<=.[^s])s$", ""),
    (r"ses$", "sis"),
    (r"ices$", "ex"),
    (r"ices$", "ix"),
    (r"a$", "um"),
    (r"a$", "on"),
    (r"i$", "us"),
    (r"ae$", "a"),
]
# Where the dictionary prefers a verb or a rarer noun.
_SINGULARS = {
    "axes": "axis",
    "data": "data",
    "halves": "half",
    "leaves": "leaf",
    "lenses": "lens",
    "lives": "life",
}


class English(Language):
    """English, with parts of speech from Brill's lexicon and plurals undone by rule."""

    code = "en"
    grammar = _GRAMMAR
    query_rules = QUERY_RULES
    verbs_may_be_nouns = True
    signposts = (
        r"(?:[Nn]ext|[Ll]ast|previous) (?:time|lecture|week|class|chapter|video)"
        r"|later (?:in the|on in)|[Ww]e talked about|(?:come|get) back to (?:that|this|it)|[Rr]ecap"
    )

    def lemma(self, word: str) -> str:
        """The word folded and singular: "Nuclei" gives "nucleus", and "binding" stays."""
        if re.fullmatch("[A-Z]{2,}s", word):
            return fold(word[:-1])
        return _SINGULARS.get(fold(word)) or _singular(fold(word))

    def word_class(self, word: str) -> WordClass:
        """The word's commonest part of speech in the lexicon, or else a guess from its ending."""
        word = fold(word)
        if word in _GRAMMAR.empty_words or "'" in word[-3:] or word.isdecimal():
            return WordClass.FUNCTION
        if word == "zero":  # unlike other numbers, it makes terms: "zero vector", "absolute zero"
            return WordClass.NOUN
        if tag := tagged_words().get(word):
            return _CLASS_OF_TAG.get(tag.partition("|")[0], WordClass.FUNCTION)
        for ending, guess in [
            (r"..ly$", WordClass.ADVERB),
            (r"..ing$", WordClass.GERUND),
            (r"..ed$", WordClass.PARTICIPLE),
            (r"..(ic|al|ous|ive|ble)$", WordClass.ADJECTIVE),
        ]:
            if re.search(ending, word):
                return guess
        return WordClass.NOUN

    def is_word(self, word: str) -> bool:
        """Whether the word is in the tag lexicon, the frequency list or the dictionary."""
        word = fold(word)
        is_listed = word in tagged_words() or word in frequencies("en")
        return is_listed or simplemma.is_known(word, "en", low_memory=True)

    def log_frequency(self, word: str) -> float:
        """The natural log of the folded word's share of general English."""
        return log_frequency(fold(word), "en")


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    tag = tagged_words().get(word)
    if word in _GRAMMAR.empty_words or not word.isalpha() or tag not in ("NNS", "VBZ", "NN", None):
        return word
    if tag != "NNS" and (len(word) < 4 or not word.endswith(("s", "a", "i", "ae"))):
        return word
    regular = [re.sub(ending, stub, word) for ending, stub in _PLURALS if re.search(ending, word)]
    nouns = [form for form in regular if tagged_words().get(form) == "NN"]
    if tag == "NNS" and nouns and not word.endswith("ics"):
        return max(nouns, key=lambda noun: log_frequency(noun, "en"))
    if not simplemma.is_known(word, "en", low_memory=True):
        return regular[0] if regular and re.search("[^iu]s$", word) else word
    # The dictionary knows too much: it would turn "opera" into "opus".
    listed = simplemma.lemmatize(word, "en", low_memory=True).lower()
    return listed if listed in regular or (tag == "NNS" and listed.isalpha()) else word


def load_word_lists() -> None:
    """Load now what the first English text would wait for."""
    tagged_words()
    frequencies("en")
    simplemma.is_known("word", "en", low_memory=True)


@cache
def tagged_words() -> dict[str, str]:
    """Brill's lexicon: a word and its commonest Penn Treebank tag on each line."""
    lexicon = Path(__file__).with_name("english_tags.txt").read_text(encoding="utf-8")
    return dict(re.findall(r"^([a-z]+) (\S+)", lexicon, re.MULTILINE))
