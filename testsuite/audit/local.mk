EXTRA_DIST += testsuite/audit
script_tests += testsuite/audit/self_test.py
dist_doc_DATA += doc/audit.md

# GCC_SOURCE=DIR names the top of a GCC tree.
PHONY_TARGETS += audit
audit: $(BUILT_SOURCES) isaopt$(EXEEXT)
	@$(test_environment) $(PYTHON) -m audit $(if $(GCC_SOURCE),--source='$(GCC_SOURCE)')
