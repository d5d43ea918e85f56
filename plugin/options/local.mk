core_sources += \
  plugin/options/options.c \
  plugin/options/options.h \
  plugin/options/settings.c \
  plugin/options/settings.h

unit_tests += testsuite/unit/options-test
