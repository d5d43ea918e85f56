include plugin/passes/loop/counters.mk
