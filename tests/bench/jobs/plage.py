"""Times what an expert would write with NumPy: plage.py FOLDER, printing JSON.

Each job is tried with one process on two BLAS threads and with two single-threaded processes
(forked beforehand, so they share the matrix), and the faster counts.
"""

import json
import multiprocessing
import sys
import time
from pathlib import Path

import numpy as np
from scipy.linalg.lapack import dsyevr
from threadpoolctl import threadpool_info, threadpool_limits

folder = Path(sys.argv[1])
task = json.loads((folder / "task.json").read_text())
values = np.fromfile(folder / "genes.f64").reshape(-1, task["samples"])
our_scores = np.fromfile(folder / "scores.f64").reshape(-1, task["samples"])
sets = [np.array(members) for members in task["sets"]]


def plage(part, parts):
    z = values - values.mean(axis=1, keepdims=True)
    z *= (np.einsum("ij,ij->i", z, z) / (z.shape[1] - 1))[:, None] ** -0.5
    scores = []
    for members in sets[part::parts]:
        y = z[members]
        wide = len(y) <= y.shape[1]
        gram = y @ y.T if wide else y.T @ y
        top = dsyevr(gram.T, range="I", il=len(gram), iu=len(gram), overwrite_a=1)[1][:, 0]
        score = top @ y if wide else top
        scores.append(score / np.linalg.norm(score))
    return np.array(scores)


def max_t(part, parts, column):
    """Raw, step-down and single-step counts of Welch's t."""
    groups = np.array(task["groups"][column])
    x = our_scores[:, groups >= 0]
    x = x - x.mean(axis=1, keepdims=True)
    x /= np.linalg.norm(x, axis=1, keepdims=True)
    first = (groups[groups >= 0] == 0).astype(float)
    n, m = first.sum(), len(first) - first.sum()
    a, b = 1 / (n * (n - 1)), 1 / (m * (m - 1))

    def squared_t(labels, x, squares):
        s = labels @ x.T
        s *= s
        spread = s * -(a / n + b / m)
        spread += b
        if a != b:
            spread += (labels * (a - b)) @ squares.T
        s /= spread
        return s

    observed = squared_t(first[None], x, x * x)[0]
    order = np.argsort(observed)
    x, thresholds = x[order], observed[order] * (1 - 1e-10)
    squares = x * x
    rng = np.random.default_rng(part)
    counts = np.zeros((3, len(x)))
    for _ in range(10_000 // parts // 250):
        t = squared_t(rng.permuted(np.tile(first, (250, 1)), axis=1), x, squares)
        counts[0] += np.count_nonzero(t >= thresholds, axis=0)
        np.maximum.accumulate(t, axis=1, out=t)
        counts[1] += np.count_nonzero(t >= thresholds, axis=0)
        counts[2] += len(t) - np.searchsorted(np.sort(t[:, -1]), thresholds)
    return counts[:, np.argsort(order)]


def median_time(job):
    times = []
    for _ in range(1 + task["repeats"]):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times[1:]))


with multiprocessing.get_context("fork").Pool(2, threadpool_limits, (1,)) as pool:

    def fastest(job, *args):
        halves = [(part, 2, *args) for part in (0, 1)]
        return min(median_time(lambda: job(0, 1, *args)), median_time(lambda: pool.starmap(job, halves)))

    scores = plage(0, 1)
    scores *= np.sign(np.einsum("ij,ij->i", scores, our_scores))[:, None]
    report = {
        "version": f"NumPy {np.__version__} (OpenBLAS, {threadpool_info()[0]['architecture']})",
        "plage": {"seconds": fastest(plage), "difference": np.abs(scores - our_scores).max()},
    }
    for column, ours in task["p"].items():
        p = (max_t(0, 1, column)[2] + 1) / 10_001
        report[column] = {"seconds": fastest(max_t, column), "difference": np.abs(p - ours).max()}

if (folder / "expression.tsv").exists():
    import polars  # Its threads do not survive a fork.

    seconds = median_time(lambda: polars.read_csv(folder / "expression.tsv", separator="\t"))
    report["read"] = {"seconds": seconds, "version": f"polars {polars.__version__}"}
print(json.dumps(report))
