"""Letters that count as others because people type them so, though no accent sets them apart."""

import re

from lecturesearch.text.tokens import HALF_SPACE, OPTIONAL_MARKS


def _pairs(listed: str) -> dict[str, str]:
    return {pair[0]: pair[1:] for pair in listed.split()}


_LATIN = _pairs("ıi łl đd ðd øo ħh ŧt əe æae œoe ßss þth")
_GREEK = _pairs("ςσ")
# Alef with wasla; alef maksura and Persian yeh; Persian kaf; teh marbuta and the other hehs.
_ARABIC = _pairs(
    "\u0671\u0627 \u0649\u064a \u06cc\u064a \u06a9\u0643 "
    "\u0629\u0647 \u06c1\u0647 \u06c3\u0647 \u06d5\u0647"
)
_DIGITS = {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)}
_HEBREW_AND_ARABIC = "".join(map(chr, range(0x590, 0x700)))
# The hamza on a letter is among them, once folding has parted the two.
MARKS = dict.fromkeys([*re.findall(f"[{OPTIONAL_MARKS}]", _HEBREW_AND_ARABIC), HALF_SPACE], "")
VARIANTS = _LATIN | _GREEK | _ARABIC | _DIGITS | MARKS

SERBIAN_IN_LATIN = _pairs(
    "аa бb вv гg дd ђđ еe жž зz иi јj кk лl љlj мm нn њnj оo пp рr сs тt ћć уu фf хh цc чč џdž шš"
)
