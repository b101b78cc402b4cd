"""Writes a workload: generate.py FOLDER GENES SAMPLES, where FOLDER holds sets.gmt.

Values have 30 latent factors with loadings of deviation 0.55 / sqrt(i), unit noise, gene means
around 7 and three decimals. The sheet has equal groups, groups of 30% and 70%, and a covariate.
"""

import sys
from pathlib import Path

import numpy as np

folder, genes, samples = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
rng = np.random.default_rng(samples)

lines = (folder / "sets.gmt").read_text().splitlines()
names = sorted({gene for line in lines for gene in line.split("\t")[2:]})
names += [f"FILLER{i}" for i in range(genes - len(names))]
rng.shuffle(names)

loadings = rng.normal(size=(genes, 30)) * 0.55 / np.sqrt(np.arange(1, 31))
values = loadings @ rng.normal(size=(30, samples)) + rng.normal(size=(genes, samples))
values += rng.normal(7, 1, size=(genes, 1))

columns = [f"S{j:04}" for j in range(samples)]
with open(folder / "expression.tsv", "w") as file:
    print("gene", *columns, sep="\t", file=file)
    cells = "\t%.3f" * samples
    for name, row in zip(names, values):
        print(name + cells % tuple(row), file=file)
with open(folder / "samples.tsv", "w") as file:
    print("sample", "equal", "unequal", "covariate", sep="\t", file=file)
    for j, name in enumerate(columns):
        groups = ["case" if j < share * samples else "control" for share in (0.5, 0.3)]
        print(name, *groups, f"{rng.normal():.3f}", sep="\t", file=file)
