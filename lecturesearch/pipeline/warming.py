"""Load libraries, word lists and templates ahead of need. That takes as long as ranking terms."""

from functools import cache
from importlib import import_module
from pathlib import Path

from lecturesearch.ingest.discover import Source
from lecturesearch.ingest.reading import read
from lecturesearch.model import Cue, Lecture
from lecturesearch.runner.progress import silent
from lecturesearch.site.theme import theme_of

_SPEECH = "These nuclei are called isotopes, and isotopes emit leptons. " * 2


@cache
def warm_up(*, for_site: bool) -> None:
    from lecturesearch.pipeline.analysis import Analysis
    from lecturesearch.terms.extract import Recipe, extract

    lecture = Lecture("", "", [Cue(None, None, _SPEECH)])
    extract(Analysis([lecture], {}, "en", silent).dataset, Recipe())
    if for_site:
        from lecturesearch.site.render import renderer

        renderer(theme_of([])).compile_all()


def warm_up_for_drafts() -> None:
    """Or the first lecture that is dropped in would wait a second."""
    warm_up(for_site=True)
    read(Source("a.txt", Path(), _SPEECH.encode()))
    import_module("lecturesearch.index.read")
