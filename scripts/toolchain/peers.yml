# What the benchmark's tuned peers run on.
channels: [conda-forge]
dependencies:
  - numpy=2
  - polars=1
  - python=3.12
  - scipy=1
  - threadpoolctl=3
