"""The stages of `rami audit`: cut files in `pieces`, `judge` each on `all_cores`, `compare`."""
