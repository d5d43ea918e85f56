EXTRA_DIST += testsuite/debug
script_tests += testsuite/debug/no_wrong_value.py
CLEANFILES += debug-values-*.c

PHONY_TARGETS += debug-values
debug-values: $(if $(PLUGINS),,all)
	@$(test_environment) $(PYTHON) -P -m debug $(call option,seed,$(SEED)) \
	  $(call option,count,$(COUNT)) $(call option,file,$(FILE)) \
	  $(call option,plugins,$(PLUGINS)) $(if $(FLAGS),--flags='$(FLAGS)')
