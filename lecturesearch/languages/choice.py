"""Choose the `Language` for a course."""

from lecturesearch.languages.english import English
from lecturesearch.languages.french import French
from lecturesearch.languages.german import German
from lecturesearch.languages.japanese import Japanese
from lecturesearch.languages.korean import Korean
from lecturesearch.languages.language import Language
from lecturesearch.languages.other import OtherLanguage
from lecturesearch.languages.spanish import Spanish
from lecturesearch.text.script import has_chinese

_FEWEST_CAPITALS = 0.01  # of the letters; German has about four times that


def language_for(code: str, speech: str = "") -> Language:
    """The `Language` for a code such as "de", adapted to `speech`, the course's text.

    Chinese is known by its script, so it is understood in a course of any language but
    Japanese and Korean, which have its characters for their own words.
    """
    language: Language
    match code:
        case "en" | "zh":
            language = English()
        case "ja":
            return Japanese(speech)
        case "ko":
            return Korean(speech)
        case "de":
            capitals = sum(map(str.isupper, speech))
            language = German(has_capitals=capitals >= _FEWEST_CAPITALS * len(speech))
        case "fr":
            language = French()
        case "es":
            language = Spanish()
        case _:
            language = OtherLanguage(code)
    if code == "zh" or has_chinese(speech):
        from lecturesearch.languages.chinese import WithChinese  # its dictionary is slow to load

        return WithChinese(language, speech, is_main=code == "zh")
    return language
