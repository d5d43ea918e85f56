EXTRA_DIST += testsuite/unit/test.h $(script_tests)
TESTS = $(unit_tests) $(script_tests)
TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON) -P
test_environment = export srcdir='$(srcdir)' TARGET_COMPILERS='$(TARGET_COMPILERS)' \
  PYTHON='$(PYTHON)' PYTHONPATH='$(abs_srcdir)/testsuite:$(abs_srcdir)/plugin/rebuild' \
  PYTHONDONTWRITEBYTECODE=1;
AM_TESTS_ENVIRONMENT = $(test_environment)

EXTRA_DIST += testsuite/boards testsuite/config testsuite/isaopt.dg testsuite/lib testsuite/tools

# DG="rotate/* name.c" chooses tests; check-dejagnu-NAME is one compiler's share.
dejagnu_targets = $(foreach word,$(TARGET_COMPILERS),check-dejagnu-$(firstword $(subst :, ,$(word))))
PHONY_TARGETS += check-dejagnu clean-tests
check-local: check-dejagnu
check-dejagnu: $(dejagnu_targets)
check-dejagnu-%: plugins/%/isaopt.so
	@$(srcdir)/testsuite/tools/run-dejagnu $(filter $*:%,$(TARGET_COMPILERS)) 'dg.exp=$(DG)' $(RUNTESTFLAGS)

script_tests += testsuite/build/configure-errors.sh testsuite/build/install.sh

EXTRA_DIST += doc/example.c testsuite/eslint.json testsuite/pyproject.toml
PHONY_TARGETS += demo clean-results
demo: all
	@$(test_environment) $(srcdir)/testsuite/tools/demo $(srcdir)/doc/example.c

clean-results:
	rm -rf dejagnu $(TEST_LOGS:.log=.trs)

clean-tests: clean-results
	rm -rf campaigns demo kernel native

distclean-local:
	rm -rf cache

unit_tests += testsuite/unit/arena-test
