import pytest

from lecturesearch.ingest import titles

SPEECH = (
    "We use Newton's laws on DNA, and Newton's ideas on DNA. CAPM is one model. The capm and the "
    "CAPM differ from APT. Then come Gram-Schmidt, the mRNA, 2-3 trees, a PDF and what Taylor "
    "found. The transcript leaves the nucleus. What a model! See Model 3. Die Wärme fließt."
)


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("03-vectors", "3. Vectors"),
        ("Lecture 3 [abcdefghijk]", "Lecture 3"),
        ("2024-03-05_half_life", "2024-03-05 half life"),
        ("Intro [Probability]", "Intro [Probability]"),
        ("Well-known X-rays", "Well-known X-rays"),
        ("02_what-the-ice-leaves-behind", "2. What the ice leaves behind"),
        ("01_x-ray_diffraction", "1. X-ray diffraction"),
        ("4. The Rest & Spread Operators", "4. The Rest & Spread Operators"),
        ("01-Snow and ice", "1. Snow and ice"),
        ("2d-motion", "2D motion"),
        ("1984", "1984"),
    ],
)
def test_titles_read_naturally(name, title):
    assert titles.title(name, SPEECH) == title


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("12-lecture-11-matrix-spaces", "Lecture 11: Matrix spaces"),
        ("01_lesson-1-2-how-ice-flows", "Lesson 1.2: How ice flows"),
        ("05-session-3-part-1-loans", "Session 3, part 1: Loans"),
        ("18-lecture-5-video", "Lecture 5"),
        ("07-lecture-6-2-3-trees", "Lecture 6: 2-3 trees"),
        ("02-vorlesung-1-kraft", "Vorlesung 1: Kraft"),
        ("Lecture 16 _ Sea Ice", "Lecture 16: Sea Ice"),
        ("04-4-recursion", "4. Recursion"),
        ("23-23-markets", "23. Markets"),
        ("084-16-2-momentum", "16.2 Momentum"),
        ("1-1-snow", "1.1 Snow"),
        ("07-2-3-trees", "7. 2-3 trees"),
        ("05-3-body-problem", "5. 3 body problem"),
        ("11-2d-motion", "11. 2D motion"),
        ("083-video-3-maps", "83. Maps"),
        ("18-x86-assembly", "18. x86 assembly"),
        ("03-05-2024-snow", "03-05-2024 snow"),
    ],
)
def test_a_title_has_one_number(name, title):
    assert titles.title(name, SPEECH) == title


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("06-newtons-laws-and-dna-ii", "6. Newton's laws and DNA II"),
        ("capm-and-apt", "CAPM and APT"),
        ("the-gram-schmidt-model", "The Gram-Schmidt model"),
        ("mrna-and-pdfs", "mRNA and PDFs"),
        ("on-taylors-series", "On Taylor's series"),
        ("bfs-vs-dfs", "BFS vs DFS"),
        ("arbeit-und-wärme", "Arbeit und Wärme"),
    ],
)
def test_a_title_has_the_lecturers_capitals(name, title):
    assert titles.title(name, SPEECH) == title


def test_captions_that_are_all_capitals_give_none():
    assert titles.title("sea-ice", "NOW WE COME TO SEA ICE, AND HOW SEA ICE GROWS") == "Sea ice"


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("18-s123-topics-in-ice-fall-2013", "18.S123 Topics in ice, Fall 2013"),
        ("12-340sc-climate-ii", "12.340SC Climate II"),
        ("21m-100-harmony", "21M.100 Harmony"),
        ("geo-101-rocks", "GEO 101 Rocks"),
        ("1-air-and-heat", "1. Air and heat"),
        ("Adding subtitles", "Adding subtitles"),
    ],
)
def test_a_course_keeps_its_code(name, title):
    assert titles.title(name) == title


@pytest.mark.parametrize(
    ("lecture", "title"),
    [
        ("Week 1/subtitles-en", "Week 1"),
        ("Week 1/subtitles-en (3)", "Week 1 (3)"),
        ("Week 1/captions/en/transcript", "Week 1"),
        ("subtitle (2)", "Lecture 2"),
        ("flow_captions_en", "Flow"),
        ("flow_captions", "Flow"),
        ("001 Flow-en", "1. Flow"),
        ("001 Flujo glaciar-es", "1. Flujo glaciar"),
        ("Flow_pt-BR", "Flow"),
        ("Flow [en] (2)", "Flow (2)"),
        ("Flow (English subtitles)", "Flow"),
        ("Lesson 3 - French", "Lesson 3 - French"),
        ("01-que-es", "1. Que es"),
        ("is-it-us", "Is it us"),
        ("how-to-prove-it", "How to prove it"),
        ("the-first-transcript", "The first transcript"),
    ],
)
def test_only_what_is_surely_a_mark_is_dropped(lecture, title):
    assert titles.lecture_title(lecture, SPEECH) == title
