"""Finding a Whisper model: in a folder, in the user's cache, or once on the Hugging Face hub."""

import hashlib
import os
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from lecturesearch.errors import LectureSearchError
from lecturesearch.runner.pool import cores
from lecturesearch.runner.progress import Progress, during, silent
from lecturesearch.storage.files import PARTIAL_SUFFIX, remove

if TYPE_CHECKING:
    from faster_whisper import WhisperModel

DEFAULT_MODEL = "openai/whisper-base"

_MOST_THREADS = 8  # to one recording; more only wait on each other
_READY, _CHECKPOINT = "model.bin", "model.safetensors"
# Without a tokenizer, faster-whisper would quietly ask the hub for one.
_COMMON = ["config.json", "tokenizer.json"]
_FORMS = {
    _READY: _COMMON,
    _CHECKPOINT: [*_COMMON, "generation_config.json", "preprocessor_config.json"],
}


class ModelError(LectureSearchError):
    """The speech model cannot be had. No recording is at fault."""


def load(
    name_or_folder: str | Path, progress: Progress = silent, at_once: int = 1
) -> "WhisperModel":
    """Load a CTranslate2 model or an OpenAI checkpoint. A `Path` is never looked for on the hub.

    A name is a folder, a hub repository, or a size such as "small" for OpenAI's own.
    The cores are shared out among `at_once` recordings.
    """
    # Both libraries report to their makers unless these are set before they are imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from faster_whisper import WhisperModel

    threads = min(max(1, cores() // at_once), _MOST_THREADS)
    try:
        folder = _ready(_source(name_or_folder, progress), progress)
        return WhisperModel(
            str(folder), device="cpu", compute_type="int8", cpu_threads=threads, num_workers=at_once
        )
    except Exception as error:  # tokenizers and safetensors raise nothing narrower
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).split("\n")[0]
        raise ModelError(f"cannot load the speech model {name_or_folder}: {cause}") from error


def _source(name: str | Path, progress: Progress) -> Path:
    folder = Path(name).expanduser()
    if isinstance(name, Path) or folder.is_dir() or folder.is_absolute() or name.startswith("."):
        return folder
    from lecturesearch.speech.hub import fetch  # only after `load` has turned telemetry off

    repository = name if "/" in name else f"openai/whisper-{name}"
    return fetch(repository, _FORMS, progress)


def _ready(folder: Path, progress: Progress) -> Path:
    weights = next((name for name in _FORMS if (folder / name).is_file()), None)
    if weights is None:
        raise FileNotFoundError(f"it is not a folder with {' or '.join(_FORMS)}")
    if missing := [name for name in _FORMS[weights] if not (folder / name).is_file()]:
        raise FileNotFoundError(f"it has no {' or '.join(missing)}")
    return folder if weights == _READY else _converted(folder, progress)


def _converted(checkpoint: Path, progress: Progress) -> Path:
    """A folder in the user's cache, made once. It appears whole or not at all."""
    from lecturesearch.speech.convert import convert  # needs the speech extra

    weights = (checkpoint / _CHECKPOINT).resolve()
    identity = f"{weights} {weights.stat().st_size} {weights.stat().st_mtime_ns}"
    cache = user_cache_path("lecturesearch", ensure_exists=True)
    folder = cache / f"model-{hashlib.sha256(os.fsencode(identity)).hexdigest()[:16]}"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            partial = folder.with_suffix(PARTIAL_SUFFIX)
            remove(partial)
            partial.mkdir()
            with during(progress, "Converting the speech model"):
                convert(checkpoint, partial)
            partial.rename(folder)
    return folder
