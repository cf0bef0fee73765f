"""Each correction that an instructor can make in the settings."""

import json
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecturesearch import Course, Cue, UsageError
from lecturesearch.config.parse import parse_settings
from lecturesearch.config.replacements import replaced
from lecturesearch.config.settings import Settings
from lecturesearch.site.hosts import hosted
from tests.support.audio import RECORDING
from tests.support.browser import in_python, open_search
from tests.support.helpers import contents, site_of, srt, write
from tests.support.slides import PAGES, pdf


def settle(folder, toml):
    return Course(write(folder, {"lecturesearch.toml": toml}))


def names(course):
    return [term.term for term in course.terms()]


@pytest.fixture
def small(folder):
    return write(
        folder, {name: srt("Rain falls.") for name in ["a.srt", "b.srt", "w/c.srt", "w/d.srt"]}
    )


def test_init_writes_every_setting_and_changes_nothing_until_one_is_used(small, run):
    before = contents(Course(small).build().site)
    assert run("init", small)[:2] == (0, f"{small / 'lecturesearch.toml'}\n")
    assert contents(Course(small).build().site) == before
    text = (small / "lecturesearch.toml").read_text()
    used = re.sub(r'^# (?=[\w"/]+ = |".*" = )(?!brave|portal)', "", text, flags=re.MULTILINE)
    assert parse_settings(small, used.encode()).keys() == set(Settings._fields) - {
        "brave",
        "portal",
    }
    assert tomllib.loads(used)["titles"]["w/c"] == "C"
    assert (run("init", small)[0], (small / "lecturesearch.toml").read_text()) == (2, text)


def test_lectures_are_ordered_and_titled(small):
    course = settle(small, 'order = ["W", "b.srt"]\n[titles]\n"w/d" = "Drizzle"')
    assert [one.title for one in course.status().lectures] == ["C", "Drizzle", "B", "A"]
    assert course.search("rain").hits[0].lecture == "w/c"


@pytest.mark.slow
def test_a_hidden_lecture_leaves_no_trace(small):
    captions = RECORDING.with_suffix(".vtt").read_bytes()
    write(
        small,
        {
            "zeppelin.vtt": captions,
            "zeppelin.mp3": RECORDING.read_bytes(),
            "zeppelin.pdf": pdf(PAGES),
        },
    )
    Course(small).build()
    write(small, {"w/broken.srt": "", "w/uncaptioned.mp3": RECORDING.read_bytes()})
    built = settle(small, 'hide = ["zeppelin", "w/"]').build()
    assert ([one.id for one in built.status.lectures], built.status.problems) == (["a", "b"], [])
    site = contents(built.site)
    everything = b"".join([*site.values(), *map(str.encode, site)]).lower()
    assert not re.search(b"zeppelin|isobar|supercooled|w/c|\\.mp3", everything)


@pytest.mark.slow
@pytest.mark.parametrize("hide", ['["slides", "audio"]', '["slides/z.pdf", "audio/z.mp3"]'])
def test_slides_and_a_recording_can_be_hidden_alone(small, hide):
    files = {
        "z.vtt": RECORDING.with_suffix(".vtt").read_bytes(),
        "audio/z.mp3": RECORDING.read_bytes(),
        "slides/z.pdf": pdf(PAGES),
    }
    traces = [b".mp3", b"supercooled"]
    for toml, is_published in [("", True), (f"hide = {hide}", False)]:
        site = b"".join(contents(settle(write(small, files), toml).build().site).values()).lower()
        assert [trace in site for trace in traces] == [is_published] * 2
        assert b"isobar" in site


def test_hiding_every_lecture_empties_the_site(small):
    site = write(Course(small).build().site, {"CNAME": "u.test"})
    with pytest.raises(UsageError, match="is hidden"):
        settle(small, 'hide = ["a", "b", "w"]').build()
    assert [path.name for path in site.rglob("[!.]*") if path.is_file()] == ["CNAME"]


def test_a_new_name_of_any_length_serves_in_the_settings_and_in_search(sample, sample_folder, page):
    name = "Isobar (line of equal pressure)"
    toml = f'[rename]\ncyclone = "Gyre"\nisobar = "{name}"\n[merge]\nWhirl = ["Gyre", "hurricane"]'
    course = settle(sample_folder, toml)
    built = course.build()
    assert built.status.problems == []
    assert {"Whirl", "Gyre", "cyclone", "hurricane"} & set(names(course)) == {"Whirl"}
    assert course.search(name).total == sample.search("isobar").total
    assert open_search(page, built.site.as_uri(), q=name) == in_python(course, name)
    assert "Gyre" not in names(settle(sample_folder, f'ban = ["Gyre"]\n{toml.split("[m")[0]}'))


@pytest.mark.parametrize(
    ("said", "wrong", "mended"),
    [("Earth's air", "earth’s", "X air"), ("語音辨識", "辨识", "語音X")],
)
def test_a_replacement_matches_either_apostrophe_and_script(said, wrong, mended):
    assert replaced([Cue(0, 1, said)], {wrong: "X"})[0].text == mended


@pytest.mark.parametrize("name", ["a.srt", "b.srt", "lecturesearch.toml"])
def test_an_export_never_replaces_the_courses_own_files(small, run, name):
    before = (settle(small, 'hide = ["b"]').folder / name).read_bytes()
    assert run("export", small, "--format", "csv", "--out", small / name)[0] == 2
    assert (small / name).read_bytes() == before


def test_bans_and_pins_hold_and_teach(sample, sample_folder):
    greek = ["weather", "air", "wind", "heat", "temperature"]
    toml = f'ban = {json.dumps(greek)}\npin = ["wind barb", "the morning", "sea breeze"]\n'
    course = settle(sample_folder, toml)
    assert not set(greek) & {term.term for term in course.terms(top=9999)}
    assert {"wind barb", "the morning", "sea breeze"} <= set(names(course))
    assert course.search("weather").hits
    assert (course.build().site / "terms/the-morning.html").is_file()

    def ranks_of_words_like_the_banned(of):
        ranked = [one.term for one in of.terms(top=9999) if one.term not in greek]
        return sum(map(ranked.index, ["atmosphere", "water", "pressure", "cloud", "energy"]))

    assert ranks_of_words_like_the_banned(course) > ranks_of_words_like_the_banned(sample)
    assert "ban it" in course.explain("air")[0]


@pytest.fixture
def edited(sample_folder):
    course = settle(
        sample_folder,
        """
        [rename]
        "dew point" = "Saturation Temperatures"
        [merge]
        "cyclone" = ["hurricanes", "typhoon"]
        [define]
        "dew points" = "Where <b>air</b> saturates."
        """,
    )
    assert course.build().status.problems == []
    return course


def test_a_renamed_or_merged_term_is_one_term_by_all_its_names(sample, edited):
    assert {"Saturation Temperatures", "cyclone"} <= set(names(edited))
    assert not {"dew point", "hurricane", "typhoon"} & set(names(edited))
    count = {term.term: term.mentions for term in sample.terms(top=9999)}
    (cyclone,) = (term for term in edited.terms() if term.term == "cyclone")
    assert cyclone.mentions > count["cyclone"] + count["hurricane"]
    first = sample.search("dew point").hits[0].url
    assert [edited.search(q).hits[0].url for q in ("dew point", "saturation temperature")] == [
        first
    ] * 2
    assert edited.search("typhoon").total == edited.search("hurricane").total > 3


def test_an_old_address_forwards_and_the_browser_knows_the_new_name(edited, page):
    site = site_of(edited).as_uri()
    page.goto(f"{site}/terms/dew-point.html")
    page.wait_for_url("**/saturation-temperature.html")
    assert page.locator(".lede").inner_text() == "Where <b>air</b> saturates."
    for query in ["saturation temperatures", "dew point", "typhoon", "cyclone"]:
        assert open_search(page, site, q=query) == in_python(edited, query), query


def test_replacements_reach_the_terms_and_the_search(folder):
    write(folder, {"a.srt": srt("Eye so", "bar, and an eye so bar.", "An eye so barely open.")})
    course = settle(folder, '[replace]\n"eye so bar" = "isobar"')
    assert [hit.start for hit in course.search('"isobar"').hits] == [0, 10]
    assert course.search("isobar").hits[0].text == "Isobar, and an isobar. An eye so barely open."


@given(
    st.lists(
        st.lists(st.sampled_from(["a", "b", "ab", "c."]), min_size=1).map(" ".join), min_size=1
    )
)
def test_replacing_in_cues_equals_replacing_in_their_text(texts):
    cues = replaced(
        [Cue(i, i + 1, text) for i, text in enumerate(texts)], {"a b": "X", "ab": "Y Z"}
    )
    expected = re.sub(r"\bab\b", "Y Z", re.sub(r"\ba b\b", "X", " ".join(texts)))
    assert " ".join(cue.text for cue in cues) == expected


@pytest.mark.parametrize(
    ("toml", "status", "says"),
    [
        ("titel = 'x'", 2, "unknown setting 'titel'; did you mean 'title'"),
        ("hide = ['w/cc']", 2, "hide: no lecture is called 'w/cc'; did you mean 'w/c'"),
        ("ban = [1]", 2, "ban must be text in quotes"),
        ("titles = 'x'", 2, "must be a line [titles]"),
        ("[rename]\nban = ['x']", 2, "move it above"),
        ("[titles]\n1.2 = 'x'", 2, "put the whole name in quotes"),
        ("[media]\na = '/home/me/a.mp4'", 2, "[media] 'a' must be a web address"),
        ("[media]\na = 'javascript:alert(1)'", 2, "must be a web address"),
        ("[replace]\nhide = 'w'", 2, "hide: is under [replace]; move it above"),
        ("[merge]\nHide = ['a']", 2, "hide: is under [merge]"),
        ("hide = ['a']\nHide = ['b']", 2, "hide is given twice"),
        ("[replace]\nhide = 'Hyde'", 1, "replace: 'hide' is in no transcript"),
        ("[rename]\nrain = 'Falls'", 1, "rename: 'Falls' is said too"),
        ("[define]\nrain = 'Water.'\nrains = 'Wet.'", 1, "'rains' is defined already"),
        ("title = Rain", 2, "line 1"),
        ("order = ['bb']", 1, "order: no lecture is called 'bb'; did you mean 'b'"),
        ("pin = ['rian']", 1, "pin: 'rian' is never said; did you mean 'rain'"),
        ("pin = ['a b c d e f']", 1, "over 5 words"),
        ("pin = ['rain']\nban = ['rains']", 1, "is also pinned"),
    ],
)
def test_a_mistake_gets_its_key_its_cause_and_a_suggestion(small, run, toml, status, says):
    result = run("build", settle(small, toml).folder)
    assert (result[0], says in result[2]) == (status, True), result[2]
    assert (small / "site").exists() == (status == 1)


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("https://youtu.be/aB3dE5gH7jk?si=x", "https://www.youtube.com/watch?v=aB3dE5gH7jk&t={t}s"),
        ("https://vimeo.com/123#t=5s", "https://vimeo.com/123#t={t}s"),
        ("https://u.test/Panopto/Pages/Viewer.aspx?id=1&start=5", "?id=1&start={t}"),
        (
            "https://www.kaltura.com/index.php/extwidget/preview/entry_id/1_a",
            "?kalturaStartTime={t}",
        ),
        ("https://u.test/media/t/1_abcd1234", "?st={t}&kalturaStartTime={t}"),
        ("https://u.test/a.mp4?key=1", "a.mp4?key=1#t={t}"),
    ],
)
def test_each_host_is_linked_by_time(address, link):
    assert hosted(address).link.endswith(link)


def test_an_address_comes_from_the_settings_the_info_file_or_the_name(folder):
    lectures = ["a [aB3dE5gH7jk]", "b [aB3dE5gH7jk]", "c [aB3dE5gH7jk]", "d [probability]", "e"]
    write(folder, {f"{name}.en.srt": srt("Rain.") for name in lectures})
    infos = dict.fromkeys(lectures[1:3], "https://vimeo.com/1") | {"e": "file:///home/me/e.mp4"}
    write(
        folder,
        {f"{name}.info.json": json.dumps({"webpage_url": url}) for name, url in infos.items()},
    )
    course = settle(folder, f'[media]\n"{lectures[2]}" = "https://u.test/c"')
    youtube = "https://www.youtube.com/watch?v=aB3dE5gH7jk"
    found = [one.address for one in course.status().lectures]
    assert found == [youtube, "https://vimeo.com/1", "https://u.test/c", None, None]


def test_templates_and_styles_can_be_overridden(small):
    footer = (
        '{% extends "default/base.html" %}{% block footer %}<footer>Ours</footer>{% endblock %}'
    )
    theme = {
        "base.html": footer,
        "static/custom.css": "h1{color:red}",
        "static/logo.png": b"\x89PNG",
        "x.txt": "No.",
    }
    write(small / "lecturesearch-templates", theme)
    built = Course(small).build()
    site = contents(built.site)
    assert len(built.status.lectures) == 4
    assert all(b"<footer>Ours" in page for name, page in site.items() if name.endswith(".html"))
    assert b"custom.css" in site["index.html"]
    assert b"h1{color:red}" in site["search.html"]
    assert site["static/logo.png"] == b"\x89PNG"
    (small / "lecturesearch-templates/static/logo.png").unlink()
    assert "static/logo.png" not in contents(Course(small).build().site)


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{% if %}", r"home\.html, line 2"),
        ("\n\n{{ nothing }}", "home.html, line 3: 'nothing' is undefined"),
        ("{{ source.__globals__ }}", "unsafe"),
        ('{{ source("../lecturesearch.toml") }}', "in making home.html"),
        ('{% include "x.html" %}', "there is no x.html"),
        ("{{ course.documents }}", "no attribute"),
    ],
)
def test_a_template_cannot_reach_past_its_values_and_says_what_is_wrong(small, template, cause):
    with pytest.raises(UsageError, match=cause):
        Course(write(small, {"lecturesearch-templates/home.html": template})).build()


def test_a_picture_is_published_or_refused_but_never_dropped(small):
    static = write(small / "lecturesearch-templates/static", {"Logo.PNG": b"1", "Thumbs.db": b"2"})
    assert contents(Course(small).build().site)["static/Logo.PNG"] == b"1"
    for name in ["my logo.png", "fonts/a.woff2"]:
        write(static, {name: b"3"})
        with pytest.raises(UsageError, match=f"{name} must be directly in"):
            Course(small).build()
        (static / name).unlink()


def test_a_link_among_the_templates_is_refused(small, tmp_path):
    write(tmp_path, {"private.css": "A secret."})
    (small / "lecturesearch-templates/static").mkdir(parents=True)
    (small / "lecturesearch-templates/static/a.css").symlink_to(tmp_path / "private.css")
    with pytest.raises(UsageError, match="is a link"):
        Course(small).build()


def test_an_export_replaces_an_earlier_one_and_no_file_of_a_hidden_lecture(small, run):
    write(small, {"slides/b.pdf": pdf(PAGES), "lecturesearch.toml": 'hide = "b"'})
    for name, status in [("cards.txt", 0), ("cards.txt", 0), ("slides/b.pdf", 2), ("b.srt", 2)]:
        assert run("export", small, "--format", "anki", "--out", small / name)[0] == status
