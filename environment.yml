name: halfpoint
channels:
  - conda-forge
dependencies:
  - python >=3.11,<3.15  # h5py has no wheel for 3.15
  - pip
  # Snakemake is not on conda-forge, so pip installs the project and all that it needs.
  - pip:
      - -e .
