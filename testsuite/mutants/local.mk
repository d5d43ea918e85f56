EXTRA_DIST += testsuite/mutants
script_tests += testsuite/mutants/still_apply.py

# ONLY=REGEXP chooses mutants by file or fault.
PHONY_TARGETS += mutants
mutants: all $(check_PROGRAMS)
	@$(test_environment) UNIT_TESTS='$(unit_tests)' \
	  HELPERS='$(filter-out $(unit_tests),$(check_PROGRAMS))' $(PYTHON) -m mutants '$(ONLY)'
