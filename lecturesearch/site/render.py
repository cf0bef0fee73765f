"""Fill in templates. A course's own may come from anyone, so they run in a sandbox."""

import traceback
from functools import lru_cache

from jinja2 import DictLoader, Environment, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from lecturesearch import addresses
from lecturesearch.errors import UnreadableError, UsageError
from lecturesearch.ingest.decode import decode
from lecturesearch.site import markup, strips
from lecturesearch.site.search_data import block_of
from lecturesearch.site.theme import OVERRIDES, Theme
from lecturesearch.text import wording

_TEXT = (".html", ".css", ".js")
ELSEWHERE_FILES = [f"search/elsewhere-{number}.js" for number in range(32)]


def elsewhere_url(key: str) -> str:
    """The portal's file that lists the courses with this term."""
    return ELSEWHERE_FILES[block_of(key) % len(ELSEWHERE_FILES)]


class Renderer:
    """Fills in a theme's templates. Call it with a page's address, template and values."""

    def __init__(self, theme: Theme) -> None:
        ours, theirs = theme
        own = {name: data.decode() for name, data in ours.items()}
        given = {name: _text(name, data) for name, data in theirs.items() if name.endswith(_TEXT)}
        sources = {f"default/{name}": text for name, text in own.items()} | own | given
        self._has_overrides = any(name.endswith(".html") for name in given)
        self._environment = (ImmutableSandboxedEnvironment if self._has_overrides else Environment)(
            loader=DictLoader(sources),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.filters.update(
            clock=wording.clock,
            counted=wording.counted,
            duration=wording.duration,
            excerpt=markup.excerpt,
            quote=markup.quote,
            time_links=markup.time_links,
            transcript=markup.transcript,
            strip=strips.strip,
            lecture_url=addresses.lecture_url,
            segment_url=addresses.segment_url,
            term_url=addresses.term_url,
            elsewhere_url=elsewhere_url,
        )
        self._environment.policies["json.dumps_kwargs"] = {
            "ensure_ascii": False,
            "separators": (",", ":"),
        }
        self._environment.globals.update(
            source=lambda name: Markup(sources[name]), has_custom_style="static/custom.css" in given
        )

    def compile_all(self) -> None:
        """Compile a course's templates now, so that its first page need not wait for that."""
        for name in ("base", "macros", "home", "lecture", "term", "terms", "search", "404"):
            self._environment.get_template(f"{name}.html")

    def __call__(self, url: str, template: str, **values: object) -> bytes:
        """The page at this address, made by filling in a template."""
        root = "../" * url.count("/")
        try:
            return self._environment.get_template(template).render(root=root, **values).encode()
        except Exception as error:  # a template can fail in any way that Python can
            if not self._has_overrides:
                raise
            if isinstance(error, TemplateSyntaxError):
                raise UsageError(
                    f"{OVERRIDES}/{error.name}, line {error.lineno}: {error.message}"
                ) from error
            frames = traceback.extract_tb(error.__traceback__)
            line = next(
                (f", line {f.lineno}" for f in reversed(frames) if f.filename == "<template>"), ""
            )
            cause = f"there is no {error}" if isinstance(error, TemplateNotFound) else error
            raise UsageError(f"{OVERRIDES}: in making {template}{line}: {cause}") from error


@lru_cache(maxsize=2)
def renderer(theme: Theme) -> Renderer:
    """A theme's renderer, cached because compiling takes as long as filling a hundred pages."""
    return Renderer(theme)


def _text(name: str, data: bytes) -> str:
    try:
        return decode(data)
    except UnreadableError as error:
        raise UsageError(f"{OVERRIDES}/{name}: {error}") from error
