"""Beyond one machine: jobs on a Dask DataFrame, or on a folder of shards. Needs the `dask` extra."""

from bats.cluster.frames import labels, measures, score
from bats.cluster.running import Outcome, run_folder
from bats.files.parts import Reading

__all__ = ["Outcome", "Reading", "labels", "measures", "run_folder", "score"]
