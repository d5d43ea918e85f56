"""Random functions, free of undefined behaviour, directed at what the passes rewrite."""
