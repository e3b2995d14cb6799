"""Ways to begin: a blank figure, a ready-made archetype, or a random legal one."""

from rules.starts.chance import random_figure
from rules.starts.ready_made import blank_figure, quick_start

__all__ = ["blank_figure", "quick_start", "random_figure"]
