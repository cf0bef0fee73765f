import re
from urllib.parse import unquote

from hypothesis import given
from hypothesis import strategies as st

from lecturesearch import Course
from lecturesearch.addresses import lecture_url, term_url
from tests.support.helpers import FILLER, contents, site_of, srt, write


def test_every_link_lands_on_a_page_and_its_anchor(sample):
    site = site_of(sample)
    pages = {path: path.read_text() for path in site.rglob("*.html")}
    anchors = {path: set(re.findall(r' id="([^"]+)"', html)) for path, html in pages.items()}
    links = [
        (p, url)
        for p, html in pages.items()
        for url in re.findall(r'(?:href|src)="([^":]+)"', html)
    ]
    assert len(links) > len(pages) > len(sample.terms())
    for page, url in links:
        name, _, anchor = url.partition("#")
        target = (page.parent / name).resolve() if name else page
        assert target.is_file(), (page, url)
        assert not anchor or unquote(anchor) in anchors[target], (page, url)


def test_a_term_page_says_where_it_is_first_said_and_where_it_is_taught(folder):
    taught = [
        "This is called latent heat.",
        FILLER,
        "Latent heat warms.",
        FILLER,
        "The latent heat of ice.",
    ]
    write(folder, {"1.srt": srt(FILLER, "Later, latent heat."), "2.srt": srt(FILLER, *taught)})
    page = (Course(folder).build().site / "terms/latent-heat.html").read_text()
    cards = re.findall(
        r'<h2>(.*?)</h2>\s*<div class="moment">\s*<a class="name" href="(.*?)"', page
    )
    assert cards == [
        ("Mainly taught", "../lectures/2.html#t10"),
        ("First said", "../lectures/1.html#t10"),
    ]


def test_lectures_added_one_by_one_end_in_the_same_site(sample, sample_folder, tmp_path):
    files = contents(sample_folder)
    growing = Course(tmp_path / "another name")
    for part in ["4-", "1-", "lecturesearch.toml", "3-", "2-"]:
        write(growing.folder, {name: data for name, data in files.items() if name.startswith(part)})
        growing.build()
    assert contents(site_of(growing)) == contents(site_of(sample))


def test_the_site_holds_no_local_path_and_none_of_whooshs_files(sample):
    files = contents(site_of(sample))
    assert {name.rpartition(".")[2] for name in files} == {
        "html",
        "css",
        "js",
        "lecturesearch-files",
        "lecturesearch-lock",
    }
    assert not any(str(sample.folder.parent).encode() in data for data in files.values())


def test_a_deleted_lecture_leaves_no_trace(folder):
    course = Course(write(folder, {"a.txt": "Rain falls.", "zeppelin.txt": "A zeppelin flies."}))
    course.build()
    (folder / "zeppelin.txt").unlink()
    assert b"zeppelin" not in b"".join(contents(course.build().site).values()).lower()


def test_plain_names_are_their_own_addresses():
    assert term_url("dew point") == "terms/dew-point.html"
    assert lecture_url("week-1/02-fog") == "lectures/week-1--02-fog.html"


@given(
    st.sets(st.text("aA-_ /.é+天", min_size=1, max_size=4) | st.sampled_from(["con", "a" * 300]))
)
def test_addresses_are_distinct_and_safe_on_any_file_system(names):
    for url in (lecture_url, term_url):
        urls = {url(name) for name in names}
        assert len(urls) == len(names)
        assert all(
            re.fullmatch(r"\w+/(?!con\.)[a-z0-9][a-z0-9_-]{0,150}\.html", one) for one in urls
        )
