"""The hash chain, the signed export and its offline check."""
