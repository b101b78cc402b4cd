"""Prints the coefficients of core/score/noise.cpp and their worst relative error.

The target is the mean share of variance that the first component explains in
standardised Gaussian noise, simulated over a grid of set sizes and sample counts.
"""

import numpy as np

rng = np.random.default_rng(1)


def simulate(genes, samples):
    runs = int(np.clip(1e8 / (genes * samples * min(genes, samples)), 24, 20000))
    total = 0.0
    for _ in range(0, runs, 8):
        x = rng.normal(size=(8, genes, samples))
        x -= x.mean(axis=2, keepdims=True)
        x /= np.linalg.norm(x, axis=2, keepdims=True)
        if genes > samples:
            x = x.transpose(0, 2, 1)
        total += np.linalg.eigvalsh(x @ x.transpose(0, 2, 1))[:, -1].mean()
    return total / len(range(0, runs, 8)) / genes


grid = [
    (genes, samples - 1, simulate(genes, samples))
    for genes in (2, 3, 5, 10, 20, 40, 80, 200, 500, 2000)
    for samples in (3, 4, 6, 10, 20, 40, 75, 200, 500, 2000)
    if min(genes, samples) < 2000
]
k, m, share = np.array(grid).T
u, v = k**-0.5, m**-0.5
edge = (u + v) ** 2
terms = np.array([u**i * v**j for i in range(4) for j in range(4 - i)]).T
design = terms * (edge / share)[:, None]
coefficients = np.linalg.lstsq(design, np.ones(len(share)), rcond=None)[0]
print(np.round(coefficients, 4).tolist(), np.abs(design @ coefficients - 1).max())
