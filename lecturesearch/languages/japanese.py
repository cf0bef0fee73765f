"""Japanese, read by the Sudachi analyser."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lecturesearch.languages.analysers import lacks_analyser
from lecturesearch.languages.grammar import Grammar, WordClass, word_set
from lecturesearch.languages.morphemes import Analysed, Morpheme
from lecturesearch.text.lexicon import QueryRules
from lecturesearch.text.script import JAPANESE
from lecturesearch.text.tokens import fold

_STOP_WORDS = word_set(
    """は が を に へ と で の も や か ね よ な だ た て ば う ん ず から まで より など って とか
    だけ ほど けど ので のに ながら たり たら なら だっ です でし でしょ ます まし ませ ましょ ない
    なかっ なく なけれ れる られる れ られ せる たい する し さ すれ ある あり いる なる なり なっ
    できる でき こと もの とき ため よう この その どの これ それ どれ という について における
    によって として ください る"""
)
_GRAMMAR = Grammar(
    stop_words=_STOP_WORDS,
    empty_words=_STOP_WORDS
    | word_set(
        """皆さん 方 人 感じ 風 為 事 物 所 訳 筈 様 通り 次 前 後 上 下 中 他 別 最初 最後 本当
        実際 自分 自身 全部 一 二 三 一緒 必要"""
    ),
    classroom_words=word_set(
        """講義 授業 講座 動画 ビデオ 章 スライド 資料 宿題 課題 試験 教科書 学期 学生 先生 問題
        質問 答え 例 例題 練習 演習 考え 考え方 理由 部分 意味 話 内容 概念 名前 方法 説明 理解
        ポイント テーマ トピック シリーズ アイディア"""
    ),
    personal_words=word_set("私 僕 貴方"),
    determiners=word_set("の この その"),
    prepositions=word_set("を に で と"),
    naming_words=word_set("所謂"),
    clause_openers=word_set("この"),
    copulas=word_set("と"),  # "XとはY", "Xと呼ぶ"
    definition_openers=word_set("は 呼ぶ 言う"),
)
_QUERY_RULES = QueryRules.of(
    asking="""何 なに なん なぜ どう どうして どんな どうやって いつ どこ とは って 教えて 意味 定義
        違い""",
    leading="そもそも",
    trailing="は が を の と か な です ます する し ください という いう こと について",
)
_CLASSES = {
    "名詞": WordClass.NOUN,
    "動詞": WordClass.VERB,
    "形容詞": WordClass.VERB,  # they inflect, and end a clause, as verbs do
    "形状詞": WordClass.ADJECTIVE,
    "副詞": WordClass.ADVERB,
}
_LOOSE_AFFIXES = frozenset(
    "お 御 各 第 約 同 達 等 さん 目 毎 同士 共 上 中 内 後 以外 自体 つ".split()
)


class Japanese(Analysed):
    """Japanese, with English terms in mid-sentence."""

    script = JAPANESE
    signposts = "[前次]回|[先来]週|[前次]の(?:動画|講義|授業|章)|後ほど|復習"
    _frequencies = "ja"
    _letters_per_character = 2.2
    _inflections = """る: る:ら る:り る:れ る:ろ る:っ う:わ う:い う:え う:お う:っ く:か く:き
        く:け く:こ く:い ぐ:が ぐ:ぎ ぐ:げ ぐ:い す:さ す:し す:せ す:そ つ:た つ:ち つ:て つ:っ
        ぶ:ば ぶ:び ぶ:べ ぶ:ん む:ま む:み む:め む:ん い:く い:かっ い:けれ い:さ ー:"""
    _verb_makers = word_set("する できる")
    _adjective_maker = "的"

    def __init__(self, speech: str) -> None:
        super().__init__(speech, _GRAMMAR, _QUERY_RULES)

    def _morphemes(self, text: str) -> Iterator[Morpheme]:
        return _guessed(text) if lacks_analyser("ja") else _analysed(text)


def _analysed(text: str) -> Iterator[Morpheme]:
    for found in _dictionary().tokenizer().tokenize(text):  # a tokenizer serves only one thread
        written, lemma = found.surface(), found.normalized_form()
        kind, sort, use, *_ = found.part_of_speech()
        is_affix = kind == "接頭辞" or (kind == "接尾辞" and sort in ("名詞的", "形状詞的"))
        word_class = WordClass.NOUN if is_affix else _CLASSES.get(kind, WordClass.FUNCTION)
        if use == "副詞可能" and len(written) > 1:  # "今回", "場合"
            word_class = WordClass.ADVERB
        if found.dictionary_form() in ("する", "できる", "出来る"):
            yield Morpheme(written, "する", WordClass.FUNCTION)
        elif (
            word_class == WordClass.FUNCTION
            or (is_affix and lemma in _LOOSE_AFFIXES)
            or fold(found.dictionary_form()) in _STOP_WORDS
            or re.fullmatch("[ぁ-ゖ]", written)
        ):
            yield Morpheme(written, written, WordClass.FUNCTION)
        else:
            yield Morpheme(written, lemma, word_class, kind == "接頭辞", kind == "接尾辞")


def _guessed(text: str) -> Iterator[Morpheme]:
    """Without the analyser: hiragana is grammar, and a run of katakana or of kanji is a noun."""
    for hiragana, other in re.findall("([ぁ-ゖ])|([ァ-ー]+|[^ぁ-ゖァ-ー]+)", text):
        written = hiragana or other
        yield Morpheme(written, written, WordClass.FUNCTION if hiragana else WordClass.NOUN)


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary  # an extra

    return Dictionary(dict="small")
