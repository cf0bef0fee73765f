"""What the services that we ask about terms have in common."""

from threading import Event
from typing import Protocol

import regex

from lecturesearch.errors import LectureSearchError, UsageError

DOCUMENTS_PER_TERM = 10
CHINESE_REGIONS = {"zh-Hans": "zh-CN", "zh-Hant": "zh-TW"}
_MOST_WORDS = 50  # Brave's limit
_MOST_CHARACTERS = 300  # Wikipedia's
_WORD = regex.compile(r"\w+(?:[-.'’]\w+)*[+#]*")


class ServiceError(LectureSearchError):
    """A service gives no documents. The message names it, the cause and what to do."""


class TermError(ServiceError):
    """A service failed in a way that one term may have caused, so others may fare better."""


class Stop(Protocol):
    """Tells a fetch that its caller wants it to end. A `threading.Event` is one."""

    def is_set(self) -> bool:
        """Whether to stop."""


NEVER: Stop = Event()


class Service(Protocol):
    """A search service that gives documents about a term."""

    name: str
    identity: str
    """All that decides a term's documents, and so their place in the cache. Never a secret."""

    def documents(self, term: str, stop: Stop = NEVER) -> list[str]:
        """The plain text of the best documents about a term, best first."""


def as_query(term: str) -> str:
    """The term's words, without anything that a search engine would obey."""
    words = _WORD.findall(term)[:_MOST_WORDS]
    harmless = (word.lower() if word in ("AND", "OR", "NOT") else word for word in words)
    return " ".join(harmless)[:_MOST_CHARACTERS]


def as_document(title: str, body: str) -> str:
    """A search result as plain text: its title on one line, and its body on the next."""
    lines = (" ".join(part.split()) for part in (title, body))
    # JSON can carry half of a surrogate pair, which could not be saved.
    return "\n".join(filter(None, lines)).encode(errors="ignore").decode()


def check_language(language: str) -> None:
    """Raise `UsageError` unless this is a language code, which is safe to put in an address."""
    if not regex.fullmatch(r"[a-z]{2,3}|zh-Han[st]", language):
        raise UsageError(f"cannot search in {language!r}; give a language code such as en")
