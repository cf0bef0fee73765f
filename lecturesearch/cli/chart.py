"""An evaluation as a bar chart."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from lecturesearch.evaluation.scores import Evaluation

_BARS = {"Precision": "#9db7c0", "Recall": "#d9b44a", "F": "#0b5c70"}


def write_chart(evaluation: Evaluation, path: Path) -> None:
    """The extension picks the format."""
    scores, rows = evaluation.scores, np.arange(len(evaluation.scores))
    figure = Figure(figsize=(7, 1.2 + 0.55 * len(scores)), layout="constrained")
    axes = figure.subplots()
    for place, (name, colour) in enumerate(_BARS.items(), start=-1):
        values = [getattr(score, name.lower()) for score in scores]
        bars = axes.barh(rows + place / 4, values, height=1 / 4, color=colour, label=name)
        axes.bar_label(bars, fmt="%.1f", padding=2, fontsize=7)
    axes.set_yticks(rows, [score.method for score in scores])
    axes.set(xlabel=f"Percent, against a list of {evaluation.concepts} terms")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(_BARS), frameon=False)
    figure.savefig(path, dpi=150)
