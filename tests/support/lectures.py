"""A tiny course to search: a term that is previewed, taught and recalled, and odd spellings."""

from tests.support.helpers import FILLER, srt

LECTURES = {
    "1-overview.srt": srt("Next week we meet the heat engine. Heat engines are fun.", FILLER),
    "2-machines.srt": srt(
        FILLER,
        FILLER,
        "Such a machine is called a heat engine.",
        FILLER,
        "Every heat engine needs a cold side.",
        FILLER,
        "No heat engine is perfect.",
        FILLER,
    ),
    "3-review.srt": srt("Last time it was heat engines, heat engines and heat engines.", FILLER),
    "4-oddments.srt": srt(
        "We write C++ and R, and we run A* and k-means.",
        "In C the café sells one battery.",
        "Its half-life is in the database.",
        "The wet bulb globe, or WBG, is black.",
        "They spell it X Y Z, and call the get method in F sharp.",
        "We are condensing it, to be or not to be.",
        FILLER,
        "Read the WBG.",
    ),
}
