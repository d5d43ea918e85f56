unit_tests += \
  testsuite/unit/check/edits-test \
  testsuite/unit/check/prover-test \
  testsuite/unit/check/random-edits-test
check_builder = testsuite/unit/check/builder.c testsuite/unit/check/builder.h
check_reference = $(check_builder) \
  testsuite/unit/check/generator.c \
  testsuite/unit/check/generator.h \
  testsuite/unit/check/interpreter.c \
  testsuite/unit/check/interpreter.h
testsuite_unit_check_prover_test_SOURCES = testsuite/unit/check/prover-test.c $(check_reference)
testsuite_unit_check_random_edits_test_SOURCES = \
  testsuite/unit/check/random-edits-test.c $(check_reference)
testsuite_unit_check_edits_test_SOURCES = testsuite/unit/check/edits-test.c $(check_builder)
