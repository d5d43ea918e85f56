"""What the campaigns and the benchmark share: compilers, processes and Debian sources."""
