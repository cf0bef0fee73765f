"""Chinese beside another language, as in "我們的solution是viterbi algorithm".

Each word is judged by its own script. Traditional characters are folded to simplified ones, one
for one, so that offsets hold and the text can be shown as it was written.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise

import opencc
import regex
import rjieba

from lecturesearch.languages.grammar import Grammar, WordClass, word_set
from lecturesearch.languages.language import Language
from lecturesearch.languages.two_scripts import TwoScripts
from lecturesearch.text.lexicon import QueryRules
from lecturesearch.text.script import CHINESE, HAN
from lecturesearch.text.tokens import fold

_STOP_WORDS = word_set(
    """的 了 是 在 我 你 他 她 它 我们 你们 他们 它们 这 那 这个 那个 这些 那些 一个 就 也 都
    很 和 跟 与 或 把 被 有 没有 不 要 会 可以 所以 因为 但是 如果 然后 那么 就是 吗 呢 啊
    吧 好 个 说 里 里面"""
)
_GRAMMAR = Grammar(
    stop_words=_STOP_WORDS,
    empty_words=_STOP_WORDS
    | word_set(
        """同学们 咱们
        东西 事情 时候 地方 样子 今天 明天 昨天 现在 刚才 刚刚 上次 下次 大家 各位 一下 一点
        一些 一样 叫 叫做 称为 所谓 做 用 看 讲 来 去 到 让 给 能 想 算 得 像 知道 觉得 看到
        得到 需要 应该 可能 是不是 有没有 比如 比方 比如说 譬如 例如 的话 之后 之前 以后
        上面 下面 前面 后面 其实 当然 比较 非常 重要 不同 很多 所有 每个 每 各 种 一种 这种
        这样 怎么 什么 人 再 还 又 才 最 太 更 等 中 上 下 时 喔 啦 嘛 欸 呃 嗯 对 不会 不能
        不要 不是 就要 就会 出来 起来 进行 使用 通过 成为 变成"""
    ),
    classroom_words=word_set(
        """课 课程 上课 下课 章 投影片 幻灯片 作业 考试 期中考 课本 学期 礼拜 星期 同学 学生
        老师 助教 问题 答案 例子 练习 想法 情况 情形 原因 部分 意思 黑板 分钟 故事 概念 观念
        名字 办法 内容 重点"""
    ),
    personal_words=word_set("我 你 他 她"),
    determiners=word_set("的 个 这个 那个 一个 每个 这些 那些 种 这种 一种 每一个"),
    noun_markers=word_set("的 个 这个 那个 一个 每个 这些 叫做 叫 做"),
    prepositions=word_set("在 把 用 对 从 跟 和 与"),
    before_topics=word_set("讲 谈 介绍 关于 讨论"),
    naming_words=word_set("叫 叫做 叫作 称为 称作 称之为 所谓 定义 简称"),
    naming_bridges=word_set("的 它 做 为 一个"),
    clause_openers=word_set("那 那么 所以 所谓"),
    copulas=word_set("是"),
    definition_openers=word_set("一个 一种 指 说"),
    defining_verbs=word_set("就是 就是说 是指 指"),
    what=word_set("什么"),
    before_asked=word_set("是 叫 叫做"),
)
_QUERY_RULES = QueryRules.of(
    asking="什么 甚么 为什么 怎么 怎样 如何 何谓 哪里 解释 定义 意思",
    leading="是 叫 叫做 请 请问 一下 算 计算 用",
    trailing="是 的 吗 呢 指 算 计算 用",
)
_SIGNPOST = regex.compile("[上下]一?(?:次|周|堂|节课|个?礼拜|个?星期)|以后再|复习")
# By the first letter of jieba's tag.
_CLASS_OF_TAG = {
    **dict.fromkeys("nijlxgk", WordClass.NOUN),
    **dict.fromkeys("abz", WordClass.ADJECTIVE),
    "d": WordClass.ADVERB,
}
_SHARE_OF_ENGLISH = 0.1  # of the words of a Mandarin lecture, so each stands out the more
_PREFIXES = word_set("过 无 非 超 半 反 欠 子 逆 伪 亚")
_SUFFIXES = word_set(
    "率 集 器 法 性 化 度 量 值 层 图 树 式 论 学 体 素 剂 酶 力 场 波 项 域 权 税"
)
_AFFIXED = 0.25
_RESULT = regex.compile("[来去住到成过着了掉完好给开]$|^[不没]")  # a verb with one is no noun
_BOUND = 0.6  # a lone character said so often beside one word is a part of it


class WithChinese(TwoScripts):
    """A language that handles Chinese words itself, and passes all others to another language."""

    script = HAN
    _frequencies = "zh"
    _letters_per_character = 2.5

    def __init__(self, other: Language, speech: str, *, is_main: bool) -> None:
        """`speech` is the course's text, from which words that no dictionary has are learned.

        `is_main` says that Chinese is the course's language, so that words of `other` are rarer.
        """
        super().__init__(
            other, _GRAMMAR, _QUERY_RULES, share_of_other=_SHARE_OF_ENGLISH if is_main else 1
        )
        self.variants = other.variants | simplified_letters()
        self._table = str.maketrans(self.variants)
        runs = Counter(CHINESE.findall(speech.translate(self._table)))
        self._bound = self._bound_pairs([(_cut(run), count) for run, count in runs.items()])

    def fold(self, word: str) -> str:
        """The word in its form for comparing, with traditional characters simplified."""
        return fold(word).translate(self._table)

    def pieces(self, lemma: str) -> Iterator[str]:
        """The parts of a compound: in Chinese, every run of two or more characters."""
        if CHINESE.match(lemma):
            return (lemma[a:b] for b in range(len(lemma) + 1) for a in range(b - 1))
        return self._other.pieces(lemma)

    def is_signpost(self, text: str) -> bool:
        """Whether the text points to another lecture, in either language."""
        return bool(_SIGNPOST.search(text.translate(self._table))) or self._other.is_signpost(text)

    def _cut(self, run: str, *, is_attached: bool) -> list[str]:
        words = _cut(run.translate(self._table))
        ends = zip(accumulate(map(len, words)), pairwise([*words, ""]), strict=True)
        cuts = [0, *(end for end, pair in ends if pair not in self._bound)]
        return [run[start:end] for start, end in pairwise(cuts)]

    def _own_lemma(self, word: str) -> str:
        return self.fold(word)

    def _own_class(self, word: str) -> WordClass:
        if self.fold(word) in _GRAMMAR.empty_words:
            return WordClass.FUNCTION
        (_, tag), *more = rjieba.tag(self.fold(word), False)
        if more or tag in ("vn", "an"):
            return WordClass.NOUN
        if tag[0] == "v":  # those of two characters also serve as nouns
            is_plain = len(word) == 2 and not _RESULT.search(self.fold(word))
            return WordClass.NOUN if is_plain else WordClass.VERB
        return _CLASS_OF_TAG.get(tag[0], WordClass.FUNCTION)

    def _bound_pairs(self, runs: list[tuple[list[str], int]]) -> set[tuple[str, str]]:
        """The dictionary leaves an unknown word in scraps, as 马 and 可夫, that keep together."""
        said: Counter[str] = Counter()
        together: Counter[tuple[str, str]] = Counter()
        for words, count in runs:
            said.update(words * count)
            together.update(list(pairwise(words)) * count)
        return {
            pair
            for pair, count in together.items()
            if count > 1
            and not _GRAMMAR.empty_words.intersection(pair)
            and (
                (pair[0] in _PREFIXES and len(pair[1]) > 1 and count >= _AFFIXED * said[pair[1]])
                or (pair[1] in _SUFFIXES and len(pair[0]) > 1)
                or any(len(word) == 1 and count >= _BOUND * said[word] for word in pair)
            )
        }


def _cut(run: str) -> list[str]:
    """Without jieba's guesses at new words, which differ from one sentence to the next."""
    return list(rjieba.cut(run, False))


@cache
def simplified_letters() -> dict[str, str]:
    """A table from each traditional character to its simplified form, taken from OpenCC."""

    def table(conversion: str) -> dict[str, str]:
        characters = list(map(chr, range(0x3400, 0xA000)))
        converted = opencc.OpenCC(conversion).convert("\n".join(characters)).split("\n")
        return {old: new for old, new in zip(characters, converted, strict=True) if old != new}

    standard = table("t2s")
    # Taiwan writes 著 for 着. It also writes 么 for 幺, but that is the simple form of 麼.
    simple = set(standard.values())
    both = {old: new for old, new in table("tw2s").items() if old not in simple} | standard
    return {old: both.get(new, new) for old, new in both.items()}
