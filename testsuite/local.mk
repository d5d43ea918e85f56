EXTRA_DIST += testsuite/unit/test.h $(script_tests)
TESTS = $(unit_tests) $(script_tests)
AM_TESTS_ENVIRONMENT = export srcdir='$(srcdir)' TARGET_COMPILERS='$(TARGET_COMPILERS)';

EXTRA_DIST += testsuite/boards testsuite/config testsuite/isaopt.dg testsuite/lib testsuite/tools

# DG="rotate/* name.c" chooses tests; check-dejagnu-NAME is one compiler's share.
dejagnu_targets = $(foreach word,$(TARGET_COMPILERS),check-dejagnu-$(firstword $(subst :, ,$(word))))
PHONY_TARGETS += check-dejagnu clean-tests
check-local: check-dejagnu
check-dejagnu: $(dejagnu_targets)
check-dejagnu-%: plugins/%/isaopt.so
	@$(srcdir)/testsuite/tools/run-dejagnu $(filter $*:%,$(TARGET_COMPILERS)) 'dg.exp=$(DG)' $(RUNTESTFLAGS)

clean-tests:
	rm -rf dejagnu

unit_tests += testsuite/unit/arena-test
