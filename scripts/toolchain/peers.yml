# What the benchmark's tuned peers run on.
channels: [conda-forge]
dependencies:
  - fastcluster=1
  - numpy=2
  - pip
  - polars=1
  - python=3.12
  - scipy=1
  - threadpoolctl=3
  - pip:
      - decoupler==2.*
      - gseapy==1.*
