"""What a file's extension promises. How a transcript is read is decided by its content."""

from pathlib import PurePath


def _suffixes(listed: str) -> frozenset[str]:
    return frozenset(f".{suffix}" for suffix in listed.split())


# One of these that holds no timed text is an error.
CAPTIONS = _suffixes(
    "srt vtt webvtt sbv ass ssa smi sami ttml dfxp itt srv1 srv2 srv3 json3 sjson ctm textgrid lrc"
)
# One of these that holds something else is skipped.
DATA = _suffixes("json xml tsv csv")
MARKDOWN = _suffixes("md markdown")
# With no times in it, one of these is more often a syllabus or an exam than a lecture.
DOCUMENTS = MARKDOWN | _suffixes("docx")
TRANSCRIPTS = CAPTIONS | DATA | DOCUMENTS | _suffixes("txt text")
INFO = ".info.json"  # where yt-dlp notes the address of what it downloaded
SLIDES = _suffixes("pdf pptx")
VIDEOS = _suffixes("mp4 m4v mkv webm mov avi wmv asf mpg mpeg vob flv f4v ogv 3gp ts mts m2ts")
RECORDINGS = VIDEOS | _suffixes(
    "mp3 m4a wav flac ogg opus aac wma aiff aif m4b mka oga weba mp2 amr caf ac3"
)
KNOWN = TRANSCRIPTS | SLIDES | RECORDINGS


def suffix_of(file: str) -> str:
    return PurePath(file).suffix.lower()
