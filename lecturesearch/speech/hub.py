"""Fetching a model from the Hugging Face hub into the hub's own cache, once."""

import io
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, model_info, try_to_load_from_cache
from tqdm import tqdm

from lecturesearch.runner.progress import Progress, silent

_SETTINGS = {"config.json", "generation_config.json", "preprocessor_config.json", "tokenizer.json"}
_VOCABULARIES = {"vocabulary.json", "vocabulary.txt"}


def fetch(repository: str, forms: dict[str, list[str]], progress: Progress) -> Path:
    """The folder of a model, downloaded if need be.

    `forms` has each kind of weights file, and the files that it needs. If one form is in the cache,
    the hub is not asked.
    """
    for name, needed in forms.items():
        cached = try_to_load_from_cache(repository, name)
        if isinstance(cached, str) and all(Path(cached).with_name(n).is_file() for n in needed):
            return Path(cached).parent

    step = f"Downloading {repository}"
    progress(step, 0, 100)
    try:
        files = {file.rfilename for file in model_info(repository, timeout=30).siblings or []}
        weights = next(filter(files.__contains__, forms), None)
        if weights is None:
            raise FileNotFoundError(f"it has no {' or '.join(forms)}")
        # The weights come last, so that having them means having everything.
        for name in sorted(files & (_SETTINGS | _VOCABULARIES)):
            hf_hub_download(repository, name, tqdm_class=_bar(step, silent))
        folder = Path(hf_hub_download(repository, weights, tqdm_class=_bar(step, progress))).parent
    except Exception as error:  # the hub's errors, and its HTTP client's, have no common root
        raise OSError(f"check its name and the connection, or name a folder. {error}") from error
    progress(step, 100, 100)
    return folder


def _bar(step: str, progress: Progress) -> Any:
    """A tqdm class that tells `progress` instead of drawing."""

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            if self.total:
                progress(step, min(99, int(100 * self.n / self.total)), 100)

    return Bar
