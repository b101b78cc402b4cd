"""Times GSEApy on two threads, with no files and no plots: gsea.py FOLDER, printing JSON."""

import json
import sys
import time
from pathlib import Path

import gseapy
import numpy as np
import pandas as pd

folder = Path(sys.argv[1])
task = json.loads((folder / "task.json").read_text())
groups = np.array(task["groups"])
values = np.fromfile(folder / "all-genes.f64").reshape(-1, len(groups))
# GSEApy takes the first sample's class as the positive one.
columns = np.concatenate([np.flatnonzero(groups == 0), np.flatnonzero(groups == 1)])
data = pd.DataFrame(
    values[:, columns], index=[f"G{i}" for i in range(len(values))], columns=[f"S{j}" for j in columns]
)
classes = ["AB"[group] for group in groups[columns]]
sets = {f"SET{i}": [f"G{gene}" for gene in members] for i, members in enumerate(task["sets"])}


def run(permutations):
    return gseapy.gsea(
        data, sets, classes, min_size=1, permutation_num=permutations, threads=2, outdir=None, no_plot=True
    )


run(10)
start = time.perf_counter()
result = run(1000)
seconds = time.perf_counter() - start

table = result.res2d.set_index("Term").loc[list(sets)]
report = {
    "version": f"GSEApy {gseapy.__version__}",
    "seconds": seconds,
    "difference": np.abs(table["ES"].astype(float) - task["es"]).max(),
    "nes": np.median(np.abs(table["NES"].astype(float) - task["nes"])),
}
print(json.dumps(report))
