EXTRA_DIST += testsuite/unit/test.h $(script_tests)
TESTS = $(unit_tests) $(script_tests)
AM_TESTS_ENVIRONMENT = export srcdir='$(srcdir)' TARGET_COMPILERS='$(TARGET_COMPILERS)';

PHONY_TARGETS += clean-tests
clean-tests:

unit_tests += testsuite/unit/arena-test
