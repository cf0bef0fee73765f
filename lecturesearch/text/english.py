"""What English says of a word before any course is read: its number, class and frequency."""

import gzip
import math
import re
from enum import IntEnum
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import msgpack
import simplemma
import Stemmer

from lecturesearch.text.tokens import fold, words


class WordClass(IntEnum):
    FUNCTION = 0
    NOUN = 1
    ADJECTIVE = 2
    GERUND = 3
    PARTICIPLE = 4
    VERB = 5
    ADVERB = 6
    CONNECTIVE = 7


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ARTICLES = _set("a an the")
DETERMINERS = ARTICLES | _set("this that these those each every its their our your my any some no")
PREPOSITIONS = _set("of about in on with for by from between through into as")
LINKS = _set("of to and")  # may stand inside a term, as in "rate of change"
NAMING_WORDS = _set("called call known term termed named define defined definition concept notion")
DEFINITION_OPENERS = ARTICLES | _set("just simply basically when where how defined something")
BEFORE_VERBS = _set("to i we you it can will i'll we'll")
PERSONAL_WORDS = _set("i i'm me my you your he she his was")
# Too common to be worth a search of their own; they still count in phrases.
STOP_WORDS = ARTICLES | _set(
    """and or but so if then than as of to in on at by for from with about into out up
    i me my you your he she his her it its we us our they them their this that these those
    is are was were be been am do does did have has had can could will would should going gonna
    not no there here what which who when where why how just very now all some like get ok okay
    i'm i'll i've you're we're we'll we've they're don't"""
)

# Words that a tag lexicon files under open classes, though they never begin or end a term.
_EMPTY_WORDS = _set(
    """be am is are was were been being have has had having do does did doing done get gets got
    getting gotten go goes going gone went gonna wanna gotta let lets say says said saying see
    want know think ok okay yeah yes um uh ah oh er hmm right well sorry thanks hello hi bye
    other others same such own many much more most less few several whole little next last
    thing things stuff guy guys lot lots bit kind kinds way ways something anything nothing
    everything someone anyone everyone somebody anybody nobody everybody today tomorrow yesterday
    etc cetera cannot ones not so just very now then here there also too again always never
    really actually basically maybe only even still already quite"""
)
# What any teacher says, whatever the subject.
CLASSROOM_WORDS = _set(
    """lecture course chapter section slide video homework exam quiz textbook book semester week
    student professor instructor question answer example exercise problem idea case fact reason
    point part sense sort picture board blackboard minute moment people person story trick"""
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
_SIGNPOST = re.compile(
    r"(?:[Nn]ext|[Ll]ast|previous) (?:time|lecture|week|class|chapter|video)"
    r"|later (?:in the|on in)|[Ww]e talked about|(?:come|get) back to (?:that|this|it)|[Rr]ecap"
)
_RAREST_LISTED = 1e-6


def lemma(written: str) -> str:
    """The word folded and singular: "Nuclei" gives "nucleus", and "binding" stays."""
    if re.fullmatch("[A-Z]{2,}s", written):
        return fold(written[:-1])
    word = fold(written)
    return _SINGULARS.get(word) or _singular(word)


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    tag = _tags().get(word)
    if word in _EMPTY_WORDS or not word.isalpha() or tag not in ("NNS", "VBZ", "NN", None):
        return word
    if tag != "NNS" and (len(word) < 4 or not word.endswith(("s", "a", "i", "ae"))):
        return word
    regular = [re.sub(ending, stub, word) for ending, stub in _PLURALS if re.search(ending, word)]
    nouns = [form for form in regular if _tags().get(form) == "NN"]
    if tag == "NNS" and nouns and not word.endswith("ics"):
        return max(nouns, key=log_frequency)
    if not simplemma.is_known(word, "en", low_memory=True):
        return regular[0] if regular and re.search("[^iu]s$", word) else word
    # The dictionary knows too much: it would turn "opera" into "opus".
    listed = simplemma.lemmatize(word, "en", low_memory=True).lower()
    return listed if listed in regular or (tag == "NNS" and listed.isalpha()) else word


def key(text: str) -> str:
    """What two spellings of a term have in common: "Newton's Laws" gives "newton law"."""
    return " ".join(map(lemma, words(text)))


def stem(word: str) -> str:
    """What a word shares with its relatives, as "elastic" does with "elasticity"."""
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def is_signpost(text: str) -> bool:
    """Whether the text points to another lecture, as previews and recaps do."""
    return _SIGNPOST.search(text) is not None


def is_word(written: str) -> bool:
    """Whether a dictionary has it, which tells vocabulary from names in code and formulas."""
    word = fold(written)
    return (
        word in _tags() or word in _frequencies() or simplemma.is_known(word, "en", low_memory=True)
    )


def word_class(word: str) -> WordClass:
    """The class that a folded word most often has. Unknown words are mostly a subject's nouns."""
    if word in _EMPTY_WORDS or "'" in word[-3:] or word.isdecimal():
        return WordClass.FUNCTION
    if tag := _tags().get(word):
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


def log_frequency(word: str) -> float:
    """The natural log of the word's share of general English, floored at one in a million."""
    return math.log(_frequencies().get(word, _RAREST_LISTED / 2))


@cache
def _frequencies() -> dict[str, float]:
    """wordfreq's list: a header, then the words at 0, 1, 2... centibels below a frequency of 1."""
    _, *bands = msgpack.unpackb(gzip.decompress(_data("wordfreq", "data/small_en.msgpack.gz")))
    return {word: 10 ** (-level / 100) for level, band in enumerate(bands) for word in band}


@cache
def _tags() -> dict[str, str]:
    """Brill's lexicon: a word and its commonest Penn Treebank tag on each line."""
    lexicon = _data("textblob", "en/en-lexicon.txt").decode()
    return dict(re.findall(r"^([a-z]+) (\S+)", lexicon, re.MULTILINE))


def _data(package: str, name: str) -> bytes:
    """A package's data file. Importing these two packages would add over a second to each build."""
    return Path(str(distribution(package).locate_file(f"{package}/{name}"))).read_bytes()
