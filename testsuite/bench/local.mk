EXTRA_DIST += testsuite/bench
CLEANFILES += testsuite/bench/count-blocks.so

testsuite/bench/count-blocks.so: testsuite/bench/count-blocks.c
	@$(MKDIR_P) $(@D)
	$(AM_V_CC)$(CC) $(c_flags) $(CFLAGS) -fPIC -shared -o $@ $<

PHONY_TARGETS += bench
bench: all testsuite/bench/count-blocks.so
	@$(test_environment) $(PYTHON) -m bench $(if $(CPUS),--cpus $(CPUS)) \
	  $(if $(PASSES),--passes $(PASSES)) $(if $(JOBS),--jobs $(JOBS))
