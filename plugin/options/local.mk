core_sources += \
  plugin/options/options.c \
  plugin/options/options.h

unit_tests += testsuite/unit/options-test
