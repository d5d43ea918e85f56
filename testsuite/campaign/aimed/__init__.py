"""Random functions, free of undefined behaviour, aimed at what the passes rewrite."""
