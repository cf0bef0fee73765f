"""Find the credits and sign-offs that a recogniser writes into silence.

It learned them from subtitled videos. A sign-off counts only as a sentence of its own, so "please
subscribe to the mailing list" is speech.
"""

import re

_NAME = r"[A-ZÀ-ÞА-Я][\w.'’-]*"
_YEAR = r"(?:,? (?:19|20)\d\d)?"
_AMARA = r"(?i:amara\. ?org)"
_MARKS = r"[.!?…。！]*"
# Speech that is not punctuated may open its next sentence with a capital, but so does a title.
_CAPITAL = r"(?!I\b)[A-ZÀ-ÞА-Я¡¿]"
_SENTENCE_END = rf"(?:[.!…]+(?!\w)|(?= {_CAPITAL}(?!\w*(?:[.!]| {_CAPITAL}))|\Z))"


def _sentence(pattern: str) -> str:
    return rf"(?<!\w)(?:{pattern}) ?{_SENTENCE_END}"


def _unspaced(pattern: str) -> str:
    """A pattern for a script without capitals, in which a space may precede any character."""
    return re.sub(r"\[.*?\]|([^\x00-\x7f])", lambda p: f" ?{p[1]}" if p[1] else p[0], pattern)


_CHANNEL = r"(?: to (?:my|our|the|this) (?:YouTube )?channel)?"
_SUBSCRIBE = (
    rf"(?:like,? (?:(?:share|comment),? )*and )?subscribe{_CHANNEL}(?: for more(?: videos)?)?"
)
_NEXT_TIME = r"(?:I['’]ll |we['’]ll )?see you (?:next time|in the next (?:video|one))"

# Each is under a piece of it that is far quicker to look for than the pattern.
_CREDITS = {
    "mara.": (
        r"(?:(?i:subtitles|subtitled|captions|untertitel\w*|sous-titr\w+|subtítulos|sottotitoli"
        r"|legendas|ondertitel\w*|napisy|undertekster|субтитры)(?: [^\s.!?]+){1,7}? (?:d['’])?"
        rf"|(?:字幕)?由 ?){_AMARA}(?:[ -]?(?i:community|gemeenschap|社[区區群] ?提供(?:的字幕)?))?"
        rf"{_MARKS}"
    ),
    " watching": _sentence(
        r"Thank(?:s| you)(?: all)?(?: (?:so|very) much)? for watching(?: (?:this|my|the) video)?"
        rf"(?:,?(?: and)? (?:{_NEXT_TIME}|(?:please )?(?:don['’]t forget to )?{_SUBSCRIBE}))?"
    ),
    "ubscribe": _sentence(
        rf"(?:Please,? (?:don['’]t forget to )?|Don['’]t forget to ){_SUBSCRIBE}"
        rf"|Like and subscribe{_CHANNEL}|Subscribe to (?:my|our|the) channel"
    ),
    "Transcri": _sentence(
        r"Transcri(?:bed|ption) by (?:https?://\S*\w|\w+\.(?:com|ai|org)|CastingWords"
        r"|ESO[,.] [Tt]ranslat\w+ by —)"
    ),
    "titles by": _sentence(rf"Subtitles by {_NAME}(?: {_NAME})?"),
    "Untertitel": (
        r"Untertitel(?:ung)?:? (?:(?:im Auftrag )?des (?:ZDF|WDR|SWR|NDR|BR)(?: für funk)?"
        rf"|von Stephanie Geiges|aufgrund der {_AMARA}-Community){_YEAR}{_MARKS}"
    ),
    "Copyright ": _sentence(rf"Copyright (?:WDR|SWR|NDR|ZDF){_YEAR}"),
    "s Zus": _sentence("(?:Vielen Dank|Danke) für(?:['’]?s| das) Zus(?:chauen|ehen)"),
    "Sous-titr": (
        r"Sous-titrage(?: ?:)? (?:(?:Société )?Radio-Canada|ST['’] ?\d+|MFP|FR \d+)"
        rf"{_MARKS}|{_sentence(f'Sous-titres (?:réalisés |faits )?par {_NAME}(?: {_NAME})?')}"
    ),
    "avoir regardé": _sentence("Merci d['’]avoir regardé(?: (?:cette|la) vidéo)?"),
    "bonnez-vous": _sentence("Abonnez-vous(?: à (?:ma|la|notre) chaîne)?"),
    "racias por ver": _sentence("¡?(?:Muchas g|G)racias por ver(?: (?:el|este) v[ií]deo)?"),
    "uscríbete": _sentence("¡?Suscríbete(?: (?:al|a mi|a nuestro) canal)?"),
    "por assistir": _sentence("Obrigad[oa] por assistir"),
    "la visione": _sentence("Grazie per la visione"),
    "het kijken": _sentence("Bedankt voor het kijken"),
    "убтитр": (
        r"Субтитры (?:сделал|создавал|делал|подогнал|подготовил)а? (?:[A-Z]\w+|«\w+»)"
        rf"{_MARKS}|Редактор субтитров \w\. ?\w+(?: Корректор \w\. ?\w+)?{_MARKS}"
    ),
    "просмотр": _sentence("Спасибо за просмотр"),
    "следует": _sentence("Продолжение следует"),
    "одписывайтесь": _sentence("Подписывайтесь на (?:наш |мой )?канал"),
    "谢": _unspaced(rf"(?:谢谢|感谢)(?:大家|您)?的?(?:观看|收看)(?![这本了的我今]){_MARKS}"),
    "謝": _unspaced(rf"(?:謝謝|感謝)(?:大家|您)?的?(?:觀看|收看)(?![這本了的我今]){_MARKS}"),
    "吝": _unspaced(
        r"[请請]不吝[点點][赞贊讚][ ，、]*[订訂][阅閱][ ，、]*[转轉][发發][ ，、]*打[赏賞]"
        rf"(?: ?支持明[镜鏡][与與][点點][点點][栏欄]目)?{_MARKS}"
    ),
    "字幕": (
        r"(?:中文)?字幕(?:志[愿願]者|[制製]作|提供)[ :：]\w{2,3}(?!\w)|字幕 ?by ?索[兰蘭][娅婭]"
    ),
    "聴": _unspaced(rf"(?:最後まで)?ご視聴(?:いただき|頂き)?ありがとうございま(?:した|す){_MARKS}"),
    "録": _unspaced(rf"チャンネル登録(?:を|も)?(?:よろしく)?お願い(?:いた)?します{_MARKS}"),
    "시청": rf"(?:오늘도 )?시청해 ?주셔서 감사합니다{_MARKS}",
    "구독": rf"구독과 좋아요(?:는|를)? (?:부탁드립니다|부탁드려요|눌러 ?주세요){_MARKS}",
    "MBC": rf"MBC 뉴스 \w{{2,4}}입니다{_MARKS}",
    "قنقر": "ترجمة نانسي قنقر",
    "اشتركوا": rf"اشتركوا في القناة{_MARKS}",
    "Altyazı": r"Altyazı:? M\. ?K\.?",
}


def credits_in(text: str) -> list[tuple[int, int]]:
    """The spans of `text` that are credits or sign-offs. They may overlap."""
    return [
        credit.span()
        for piece, pattern in _CREDITS.items()
        if piece in text
        for credit in re.finditer(pattern, text)
    ]
