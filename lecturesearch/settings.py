"""The optional `lecturesearch.toml` in a course folder."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from lecturesearch.errors import UnreadableError, UsageError
from lecturesearch.ingest import names

FILE_NAME = "lecturesearch.toml"


class Settings(NamedTuple):
    title: str
    description: str = ""


def load_settings(folder: Path) -> Settings:
    defaults = Settings(title=names.title(names.printable(folder.name)) or "Lectures")
    path = folder / FILE_NAME
    if not path.is_file():
        return defaults
    from lecturesearch.ingest.read import decode  # slow to import

    try:
        values = tomllib.loads(decode(path.read_bytes()))
    except (tomllib.TOMLDecodeError, UnreadableError) as error:
        raise UsageError(f"{path}: {error}") from error
    for key, value in values.items():
        if key not in Settings._fields:
            known = get_close_matches(key.lower(), Settings._fields) or Settings._fields
            raise UsageError(f"{path}: unknown setting {key!r}; did you mean {' or '.join(known)}?")
        if not isinstance(value, str):
            raise UsageError(f'{path}: {key} must be text in quotes, like {key} = "..."')
    given = {key: " ".join(value.split()) for key, value in values.items() if value.strip()}
    return defaults._replace(**given)
