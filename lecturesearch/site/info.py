"""What a site says about itself."""

from typing import NamedTuple


class SiteInfo(NamedTuple):
    """The settings that templates may see. The others can hold local paths."""

    title: str
    description: str
    url: str
    language: str
