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
READ = TRANSCRIPTS | SLIDES | RECORDINGS
# What to do with a file that may well be of a lecture, but is of a kind that has no reader.
UNREAD = {
    suffix: advice
    for listed, advice in {
        "scc mcc stl sub cap usf xtr": "export the captions as SRT or WebVTT",
        "doc odt rtf pages wps gdoc": "save a transcript as .docx or plain text",
        "ppt pps ppsx pptm odp key gslides": "save slides as .pptx or PDF",
        "zip rar 7z tar tgz gz xz": "unpack it",
        "arf wrf zoom trec camrec swf rm rmvb ra mxf dv ape wv au dss": "export it as MP4 or MP3",
    }.items()
    for suffix in _suffixes(listed)
}
WEB_PAGES = _suffixes("html htm")
KNOWN = READ | WEB_PAGES | frozenset(UNREAD)


def suffix_of(file: str) -> str:
    """A file's extension in lower case, with its dot."""
    return PurePath(file).suffix.lower()
