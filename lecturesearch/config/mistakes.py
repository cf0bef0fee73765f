"""Say what is wrong with a setting, and what may have been meant."""

from collections.abc import Iterable

from lecturesearch.model import Problem
from lecturesearch.storage.files import SETTINGS_NAME


def suggestion(given: str, known: Iterable[str], otherwise: str) -> str:
    """Advice that names the nearest known spellings, or `otherwise` if none is near."""
    from difflib import get_close_matches  # a search need not load it

    spellings = {name.casefold(): name for name in known}
    near = get_close_matches(given.casefold(), spellings, n=2)
    return f"did you mean {' or '.join(repr(spellings[n]) for n in near)}?" if near else otherwise


def mistake(key: str, cause: str) -> Problem:
    """A problem with one key of the settings file."""
    return Problem(SETTINGS_NAME, f"{key}: {cause}")
