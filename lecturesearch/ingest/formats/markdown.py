"""Markdown as the text that it shows."""

import re

_BOLD_STAMP = re.compile(r"\n[-# ]*(?:\*\*|__)[\[(]?\d+:\d\d|\d:\d\d\]\(http")
_FRONT_MATTER = re.compile(r"\A\s*---\n(?:.*\n){1,100}?---\n")
_CODE = re.compile(r"`([^`\n]+)`")
_REWRITES = [
    (re.compile(r"<!--[^<>]{0,2000}-->|!\[[^\[\]\n]*+\]\([^()\n]*+\)|<https?://[^<>\s]*+>"), ""),
    (re.compile(r"\[(\[?[\d:]+\]?)\]\([^()\n]*+\)"), lambda link: f"[{link[1].strip('[]')}]"),
    (re.compile(r"\[([^\[\]\n]*+)\]\([^()\n]*+\)"), r"\1"),
    (re.compile(r"\n#{1,6} ++(\d+(?::\d\d){1,2})\b"), r"\n[\1]"),
    (re.compile(r"\n *+(?:```.*|[-*_=]{3,} *(?=\n)|(?:#{1,6} +|> ?|[-*+] +)+)"), "\n"),
    (re.compile(r"(\*(?<![A-Za-z\d*\\]\*)\*{0,2}+)(?=\S)([^*\n]++)(?<=\S)\1"), r"\2"),
    (re.compile(r"(_(?<![\w\\]_)_?+)(?=\S)([^_\n]++)(?<=\S)\1(?!\w)"), r"\2"),
    (re.compile(r"\\([\\`*_\[\]#<>.!()-])"), r"\1"),
]


def has_markdown_stamps(text: str) -> bool:
    """Whether the text has a time stamp near its top that is bold or a link, as in Markdown."""
    return _BOLD_STAMP.search(f"\n{text[:2000]}") is not None


def without_markdown(text: str) -> str:
    """The text without Markdown's marks, front matter, pictures and link targets."""
    text = f"\n{_FRONT_MATTER.sub('', text)}\n"
    text = _CODE.sub(lambda code: re.sub(r"[\\*_\[]", r"\\\g<0>", code[1]), text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    return text
