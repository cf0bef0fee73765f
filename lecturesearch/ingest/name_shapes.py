"""What the words of a label show: that it may be someone's name, or that it is speech."""

import re

from lecturesearch.text.script import HAN

_LONGEST_NAME = 6  # words

_PARTICLES = set(
    "af al ap bin binti bint da das de dei del della den der di do dos du e el ibn la las le los "
    "ten ter van von y zu & and".split()
)
# Words that clauses are full of, without those that are also names: An, Do, He, So, Will, You.
_FUNCTION_WORDS = set(
    "about again also another are as at be because but by can for from had has have here here's "
    "how i if in into is it it's its just let's like my not now of on one or our over said say "
    "says that that's the then there there's these they this those three to two until us was we "
    "were what what's when where which why with your "
    "aber auch das ein eine ich ist nicht sind und wir zum avec c'est ce est les nous pour que "
    "sont un une voici como es esto para por una это что как вот".split()
)
# What a lecturer says before a colon, to announce the kind of thing that follows.
_HEADWORDS = set(
    "advantage algorithm answer application assumption axiom caution caveat chapter claim "
    "conclusion conjecture corollary definition disadvantage effect equation error example "
    "exercise fact figure formula goal hint homework hypothesis idea input intuition lecture lemma "
    "lesson method module note notice objective observation option output phase point principle "
    "problem proof property proposition question quiz reason recap remark reminder result rule "
    "section slide solution source step summary table task theorem theory tip topic type unit "
    "update warning "
    "achtung antwort aufgabe beispiel bemerkung beweis frage hinweis lösung merke satz "
    "attention définition exemple preuve remarque réponse théorème "
    "definición ejemplo nota pregunta respuesta teorema "
    "вопрос доказательство определение ответ пример теорема "
    "例如 比如 例子 注意 定义 定義 定理 问题 問題 答案 首先 其次 最后 最後 总结 總結 "
    "第一 第二 第三 证明 證明 结论 結論 提示 如下 包括 就是 所以 例えば 예시 예제 정의 질문".split()
)
# These may also end a name, as in "Guest Two".
_LONE_HEADWORDS = _HEADWORDS | set(
    "again aim also case email erstens fifth finally first five four fourth important last lastly "
    "law next now number okay one part recall remember second so stage third three today two week "
    "well zweitens".split()
)
_DECORATION = re.compile(  # " (she/her)", " | Physics", "'s iPad"
    r"(?<=\S) ?[|(\[].*| [-–] .*| \S+/\S+$|['’]s? (?:i[A-Z]|Galaxy|Phone|Mac|Pixel|Laptop).*"
)
_HANDLE = re.compile(r"\S+@\S+\.\w+|[^\W\d_]{3,}[._]?\d{1,8}|\+?[\d(][\d ()*.-]{6,}\d")
_JOINED_PARTICLE = re.compile(r"^(?:[ae]l-|[dl]['’])")
_NOT_IN_NAMES = re.compile(r"[=<>?!+^]|\.\.|^[\"“]|[(\[][^)\]]*$")
_WORD = re.compile(r"[^\W_][\w.'’-]*")


def words_of(label: str) -> list[str]:
    """The words of a name, without pronouns, affiliation, device or emoji."""
    return _WORD.findall(_DECORATION.sub("", label, count=1))


def is_handle(label: str) -> bool:
    """Whether a label is an e-mail address, a phone number or a user name such as "jdoe42"."""
    return _HANDLE.fullmatch(label) is not None and not is_headword(label)


def is_headword(label: str) -> bool:
    """Whether a label is such as "Example", "Step 2" or "Chain Rule"."""
    words = re.findall(r"[^\W\d_]{2,}", label.lower())
    if not words or "@" in label:
        return False
    is_law = words[-1] == "law" and re.search("['’]s? ", label) is not None
    return is_law or words[-1] in _HEADWORDS or _LONE_HEADWORDS.issuperset(words)


def is_written_as_name(label: str) -> bool:
    """Whether a label has a name's capitals, or is as short as a name in a script with none."""
    if is_handle(label):
        return True
    words = [_JOINED_PARTICLE.sub("", word) or word for word in words_of(label)]
    if not 0 < len(words) <= _LONGEST_NAME or is_headword(label) or _NOT_IN_NAMES.search(label):
        return False
    if label.lower() == label.upper() and not label.isascii():
        is_unspaced = re.search(f"[{HAN}\u3040-\u30ff]", label) is not None
        return len(words) <= 2 and (not is_unspaced or 2 <= len("".join(words)) <= 4)
    inner = [word for word in words[1:-1] if word not in _PARTICLES]
    is_capitalised = all(w[0].isupper() or w.isdecimal() for w in [words[0], *inner, words[-1]])
    return is_capitalised and not words[0].isdecimal()


def reads_as_speech(label: str) -> bool:
    """Whether a label is a headword, or the start of a sentence, and so no name in any case."""
    words = [word.replace("’", "'") for word in words_of(label)]
    if is_written_as_name(label):
        return all(word.lower() in _FUNCTION_WORDS for word in words) and not is_handle(label)
    is_clause = any(word.lower() in _FUNCTION_WORDS for word in words)
    return is_clause or is_headword(label) or len(words) > _LONGEST_NAME
