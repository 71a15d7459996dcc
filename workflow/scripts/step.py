import gc
import sys
from pathlib import Path

gc.set_threshold(1_000_000)  # sweeping the libraries' objects on import is much of a short job
# In a conda environment, a checkout is found here, and a wheel beside Snakemake.
sys.path.append(str(Path(__file__).parents[2] / "src"))

from halfpoint.pipeline.job import run_job  # noqa: E402

run_job(snakemake)  # noqa: F821 (Snakemake defines it)
gc.freeze()  # and so is sweeping them at exit
