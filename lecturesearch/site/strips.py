"""Draw where something is said along a lecture or a course, as a small bar chart in SVG."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

_MOST_BARS = 150
_HEIGHT, _LOWEST = 20, 4


def strip(weights: Mapping[int, int], span: range, bands: Iterable[range] = ()) -> Markup:
    """A chart with a bar for each weighted segment of `span`, and every other band shaded."""
    count = min(len(span), _MOST_BARS)
    scale, bars = count / len(span), [0] * count
    for number, weight in weights.items():
        if number in span:
            at = int((number - span.start) * scale)
            bars[at] = max(bars[at], weight)
    step = (_HEIGHT - _LOWEST) / max(*bars, 1) ** 2
    marks = "".join(
        f"M{at}.5 {_HEIGHT}v-{round(_LOWEST + step * bar**2)}" for at, bar in enumerate(bars) if bar
    )
    shades = "".join(
        f"M{(band.start - span.start) * scale:.1f} {_HEIGHT // 2}h{len(band) * scale:.1f}"
        for band in list(bands)[1::2]
    )
    return Markup(
        f'<svg class="strip" viewBox="0 0 {count} {_HEIGHT}" preserveAspectRatio="none" '
        f'aria-hidden="true"><path class="bands" d="{shades}"/>'
        f'<path class="bars" d="{marks}"/></svg>'
    )
