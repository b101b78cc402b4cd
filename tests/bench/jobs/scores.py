"""Times ssGSEA's closed form, decoupler and GSEApy: scores.py FOLDER, printing JSON."""

import json
import multiprocessing
import sys
import time
from pathlib import Path

import numpy as np
import scipy
from scipy.sparse import csr_array
from scipy.stats import rankdata

folder = Path(sys.argv[1])
task = json.loads((folder / "task.json").read_text())
sets, samples = task["sets"], task["samples"]


def read(name):
    return np.fromfile(folder / f"{name}.f64").reshape(-1, samples)


values = read("all-genes")
genes = len(values)
sizes = np.array([len(members) for members in sets])
membership = csr_array((np.ones(sizes.sum()), np.concatenate(sets), np.r_[0, np.cumsum(sizes)]), (len(sets), genes))


def from_terms(terms):
    weight, height, both = np.hsplit(membership @ terms.reshape(-1, genes).T, 3)
    return both / weight - (genes * (genes + 1) / 2 - height) / (genes - sizes)[:, None]


def tuned_block(begin, width=8):
    """A few samples at a time, to stay in the cache."""
    block = np.ascontiguousarray(values[:, begin : begin + width].T)
    heights = np.arange(1.0, genes + 1)
    terms = np.empty((3, len(block), genes))
    for j, x in enumerate(block):
        # The vectorised sorts are not stable, but two of them beat the stable one.
        order = np.argsort(x)
        ordered = x[order]
        edges = np.flatnonzero(np.r_[True, ordered[1:] != ordered[:-1], True])
        lengths = np.diff(edges)
        keys = np.repeat(np.arange(1, len(edges)) << 32, lengths) - 1 - order
        keys.sort()
        order = ~keys & 0xFFFFFFFF
        terms[0, j][order] = np.repeat(np.sqrt(np.sqrt((edges[:-1] + edges[1:] + 1) // 2)), lengths)
        terms[1, j][order] = heights
    np.multiply(terms[0], terms[1], out=terms[2])
    return from_terms(terms)


def plain_block(begin, width=8):
    """With SciPy's ranks, as most would write it."""
    ranks = rankdata(values[:, begin : begin + width].T, axis=1).astype(np.int32)
    heights = np.empty(ranks.shape)
    np.put_along_axis(heights, np.argsort(-ranks, axis=1, kind="stable"), np.arange(genes, 0.0, -1), axis=1)
    weights = np.sqrt(np.sqrt(ranks))
    return from_terms(np.stack([weights, heights, weights * heights]))


def timed(job, peer, repeats, compute, **more):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        scores = compute()
        times.append(time.perf_counter() - start)
    seconds = float(np.median(times[1:] or times))
    return {"job": job, "peer": peer, "seconds": seconds, "difference": np.abs(scores - read(job)).max(), **more}


with multiprocessing.get_context("fork").Pool(2) as pool:

    def closed_form(block):
        scores = np.hstack(pool.map(block, range(0, samples, 8)))
        return scores / np.ptp(scores)

    report = [
        timed("ssgsea", f"Closed form, SciPy {scipy.__version__}{how}", 1 + task["repeats"], lambda: closed_form(block))
        for how, block in [("", plain_block), (", vectorised sorts", tuned_block)]
    ]

if task["packages"]:
    import decoupler
    import gseapy
    import pandas as pd

    table = pd.DataFrame(values, [f"G{i}" for i in range(genes)], [f"S{j}" for j in range(samples)])
    named = {f"SET{i}": [f"G{gene}" for gene in members] for i, members in enumerate(sets)}
    net = pd.DataFrame([(name, gene) for name in named for gene in named[name]], columns=["source", "target"])

    def by_decoupler(part=table):
        return decoupler.mt.gsva(part.T, net, tmin=1)[0].T.reindex(list(named)).to_numpy()

    def by_gseapy():
        result = gseapy.gsva(table, named, outdir=None, min_size=1, max_size=genes, threads=2).res2d
        return result.pivot(index="Term", columns="Name", values="ES").loc[list(named), table.columns].to_numpy(float)

    by_decoupler(table.iloc[:2000, :4])  # Numba compiles on the first call.
    report += [
        # Neither matches GSVA itself to the last digits. That is checked, to 1e-8, in scores.R.
        timed("gsva", f"decoupler {decoupler.__version__}", 1, by_decoupler, tolerance=2e-3),
        timed("gsva", f"GSEApy {gseapy.__version__}", 1, by_gseapy, tolerance=2e-3),
    ]
print(json.dumps(report))
