"""The one kind of picture that the paper's figures need."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.image import AxesImage


def heatmap(axes: Axes, table: pd.DataFrame, title: str, colours: str, low: float, high: float) -> AxesImage:
    """A cell for each value, with the value written in it. Cells without one stay blank."""
    image = axes.imshow(table.to_numpy(), cmap=colours, vmin=low, vmax=high, aspect="auto", interpolation="nearest")
    axes.set_title(title, fontsize=11, loc="left")
    axes.set_xticks(range(table.shape[1]), table.columns, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(table)), table.index)
    axes.tick_params(length=0, labelsize=9)
    axes.spines[:].set_visible(False)
    for (row, column), value in np.ndenumerate(table.to_numpy()):
        if np.isfinite(value):
            ink = "white" if abs(value) > 0.6 * high else "black"
            axes.text(column, row, f"{value:.2f}".replace("0.", "."), ha="center", va="center", size=8, color=ink)
    return image
