core_sources += \
  plugin/facts/backward.c \
  plugin/facts/branch.c \
  plugin/facts/fact-condition.c \
  plugin/facts/fact-demand.c \
  plugin/facts/fact-operator.c \
  plugin/facts/fact-register.c \
  plugin/facts/fact.c \
  plugin/facts/fact.h \
  plugin/facts/facts.c \
  plugin/facts/facts.h \
  plugin/facts/forward.c \
  plugin/facts/query.c \
  plugin/facts/tables.h
unit_tests += testsuite/unit/facts/solver-test
