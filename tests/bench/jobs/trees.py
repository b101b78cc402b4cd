"""Times bootstrap support by a matrix product and fastcluster: trees.py FOLDER, printing JSON.

Two single-threaded processes, forked beforehand, take half the replicates each.
"""

import json
import multiprocessing
import statistics
import sys
import timeit
from collections import Counter
from pathlib import Path

import fastcluster
import numpy as np
from threadpoolctl import threadpool_limits

folder = Path(sys.argv[1])
task = json.loads((folder / "task.json").read_text())


def load(job):
    """Pathways by the samples that are not empty, and a random key for each of those."""
    values = np.fromfile(folder / f"tree-{job}.f64").reshape(-1, task["samples"])
    kept = np.flatnonzero(values.any(axis=0))
    # Single precision is exact for counts of signs.
    return np.ascontiguousarray(values[:, kept], np.float32 if job == "sbef" else float), keys[kept]


keys = np.random.default_rng(0).integers(2**50, size=task["samples"])
inputs = {job: load(job) for job in ("scores", "sbef")}


def recover(job, part):
    """How often each cluster, known by the sum of its leaves' keys, is in a replicate's tree."""
    x, leaves = inputs[job]
    m, n = x.shape
    i, j = np.triu_indices(n, 1)
    upper = i * n + j
    used = x.any(axis=1)
    rng = np.random.default_rng(part)
    seen = Counter()
    for _ in range(task["replicates"] // 2):
        draws = rng.integers(m, size=m)
        if job == "sbef":
            y = x[draws[used[draws]]]
        else:
            weights = np.bincount(draws, minlength=m)
            drawn = np.flatnonzero(weights)
            y = x[drawn]
            y *= np.sqrt(weights[drawn])[:, None]
        gram = y.T @ y
        half = gram.diagonal() / 2
        np.subtract(half, gram, out=gram)
        gram += half[:, None]
        sums = leaves
        if job == "sbef":
            # Ties are broken at random.
            order = rng.permutation(n)
            gram, sums = gram.take(order, 0).take(order, 1), leaves[order]
        distances = np.sqrt(gram.take(upper), dtype=float)
        merges = fastcluster.linkage(distances, "average", preserve_input=False)
        sums = sums.tolist()
        for a, b in merges[:, :2].astype(int).tolist():
            sums.append(sums[a] + sums[b])
        seen.update(sums[n:])
    return seen


report = {"version": f"NumPy {np.__version__}, fastcluster {fastcluster.__version__}"}
with multiprocessing.get_context("fork").Pool(2, threadpool_limits, (1,)) as pool:
    for job in inputs:
        both = lambda: pool.starmap(recover, [(job, 0), (job, 1)])
        seen = sum(both(), Counter())
        found = [seen[keys[node["leaves"]].sum()] / task["replicates"] for node in task[job]]
        report[job] = {
            "seconds": statistics.median(timeit.repeat(both, number=1, repeat=task["repeats"])),
            "difference": max(abs(node["support"] - share) for node, share in zip(task[job], found)),
        }
print(json.dumps(report))
