import pytest
from playwright.sync_api import expect

from lecturesearch import Course
from lecturesearch.languages.choice import language_for
from tests.support.browser import in_python, open_search
from tests.support.helpers import site_of, srt, write

# A language, a caption, and how people type its words.
TYPED = {
    "ar": (
        "نقيس الطَّاقَة ـ ثم إلكترونات الأكـــسجين في مستوى ٢٥ داخل جزيء",
        ["الطاقة", "الطاقه", "طاقة", "الكترونات", "الاكسجين", "مستوي", "25", "الجزيء"],
    ),
    "fa": (
        "امروز نیم\u200cرسانا و الکتریسیته را می\u200cخوانیم",
        ["نیمرسانا", "نیم رسانا", "الكتريسيته"],
    ),
    "he": ("היום נלמד על אֵנֶרְגְּיָה ועל המולקולה", ["אנרגיה", "מולקולה", "הָאֵנֶרְגְּיָה"]),
    "tr": ("Işık aynada kırılır ve İletken ısınır", ["isik", "IŞIK", "kirilir", "iletken"]),
    "pl": ("Łuk zgina się, gdy działa siła", ["luk", "sila", "SIŁA"]),
    "da": ("En bølge har højde og bølgelængde", ["bolge", "bolgelaengde"]),
    "el": ("Ο παλμός ταξιδεύει στο σχοινί", ["ΠΑΛΜΟΣ", "παλμοσ"]),
    "sr": ("Ђубриво мења једначину раста", ["djubrivo", "đubrivo", "jednacinu", "једначина"]),
}


def course_in(folder, code, *captions):
    files = {"1.srt": srt(*captions), "lecturesearch.toml": f'language = "{code}"'}
    return Course(write(folder, files))


@pytest.mark.parametrize("code", TYPED)
def test_letters_match_as_they_are_typed(folder, page, code):
    caption, queries = TYPED[code]
    course = course_in(folder, code, "0", caption)
    site = course.build().site.as_uri()
    for query in [*queries, f'"{caption}"']:
        results = course.search(query)
        assert ([hit.start for hit in results.hits], results.corrected) == ([10], None), query
        assert open_search(page, site, q=query) == in_python(course, query), query


@pytest.mark.parametrize(
    ("code", "forms", "relative"),
    [
        ("no", "ligning ligningen ligningene", "ligningers"),
        ("nb", "celle cellen cellene", "cellenes"),
        ("hr", "jednadžba jednadžbe jednadžbom", "jednadžbama"),
        ("sr", "molekula молекуле molekulama", "молекулом"),
    ],
)
def test_word_forms_are_merged(code, forms, relative):
    language = language_for(code)
    (lemma,) = set(map(language.lemma, forms.split()))
    assert language.stem(lemma) == language.stem(language.fold(relative))


@pytest.mark.parametrize(("code", "direction"), [("ar", "rtl"), ("he", "rtl"), ("tr", "ltr")])
def test_text_runs_in_its_languages_direction_and_time_from_the_left(folder, page, code, direction):
    caption, (query, *_) = TYPED[code]
    course = course_in(folder, code, caption)
    open_search(page, course.build().site.as_uri(), q=query)
    expect(page.locator("#hits p")).to_have_css("direction", direction)
    expect(page.locator("#timeline")).to_have_css("direction", "ltr")
    page.goto((site_of(course) / "lectures/1.html").as_uri())
    time, words = (page.locator(f".transcript {part}").bounding_box() for part in (".time", "p"))
    assert (time["x"] > words["x"]) == (direction == "rtl")
