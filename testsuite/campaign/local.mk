EXTRA_DIST += testsuite/campaign testsuite/harness
script_tests += testsuite/campaign/slices.sh testsuite/campaign/selftest.py

# Each of these variables, if set, becomes the option of the same name; see doc/testing.md.
campaign = $(test_environment) $(PYTHON) -m campaign $(if $(SEED),--seed='$(SEED)') \
  $(if $(COUNT),--count='$(COUNT)') $(if $(SHARD),--shard='$(SHARD)') $(if $(JOBS),--jobs='$(JOBS)') \
  $(if $(LEVELS),--levels='$(LEVELS)') $(if $(COMPILERS),--compilers='$(COMPILERS)') \
  $(if $(PLUGINS),--plugins='$(PLUGINS)') $(if $(REDUCE),--reduce='$(REDUCE)') \
  $(PLUGIN_ARGS:%=--plugin-arg=%)

PHONY_TARGETS += directed csmith torture target-tests campaigns
directed csmith torture: $(if $(PLUGINS),,all)
	@$(campaign) $@
target-tests: $(if $(PLUGINS),,all)
	@$(campaign) target
campaigns: directed csmith torture target-tests
