"""A tiny course to search: a term that is previewed, taught and recalled, and odd spellings."""

from tests.support.helpers import FILLER, srt

DEFINITION = "The dew point is the temperature to which air must be cooled to become saturated."
USES = "Watch the dew point on a clear night. Pilots check the dew point before they fly."

LECTURES = {
    "1-overview.srt": srt("Next week we meet the heat engine. Heat engines are fun.", FILLER),
    "2-machines.srt": srt(
        FILLER,
        FILLER,
        "A heat engine is a machine that turns warmth into work.",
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
