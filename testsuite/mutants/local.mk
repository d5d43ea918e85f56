EXTRA_DIST += testsuite/mutants
script_tests += testsuite/mutants/still_apply.py

# ONLY=REGEXP chooses mutants by file or fault.
PHONY_TARGETS += mutants
mutants: all $(check_LIBRARIES)
	@$(test_environment) UNIT_TESTS='$(unit_tests)' $(PYTHON) -m mutants '$(ONLY)'
