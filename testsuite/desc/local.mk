unit_tests += \
  testsuite/unit/desc/bad-input-test \
  testsuite/unit/desc/footprint-test \
  testsuite/unit/desc/fuzz-test \
  testsuite/unit/desc/identify-test \
  testsuite/unit/desc/override-test
script_tests += \
  testsuite/desc/aliases.py \
  testsuite/desc/decide.sh \
  testsuite/desc/meanings.sh \
  testsuite/desc/tool.sh
check_PROGRAMS += testsuite/desc/meanings
EXTRA_DIST += \
  testsuite/desc/decide.c \
  testsuite/desc/records.expected \
  testsuite/desc/records.json \
  testsuite/desc/trial-runner.c \
  testsuite/desc/trial.h \
  testsuite/unit/desc/load.h

PHONY_TARGETS += fuzz-descs
fuzz-descs: testsuite/unit/desc/fuzz-test
	srcdir='$(srcdir)' testsuite/unit/desc/fuzz-test $(or $(COUNT),50000) $(or $(SEED),2)
