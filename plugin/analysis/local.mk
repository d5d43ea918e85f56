core_sources += \
  plugin/analysis/backward.c \
  plugin/analysis/branch.c \
  plugin/analysis/dependences.c \
  plugin/analysis/dependences.h \
  plugin/analysis/fact-condition.c \
  plugin/analysis/fact-demand.c \
  plugin/analysis/fact-operator.c \
  plugin/analysis/fact-register.c \
  plugin/analysis/fact.c \
  plugin/analysis/fact.h \
  plugin/analysis/facts.c \
  plugin/analysis/facts.h \
  plugin/analysis/forward.c \
  plugin/analysis/hidden-effects.c \
  plugin/analysis/pressure.c \
  plugin/analysis/pressure.h \
  plugin/analysis/query.c \
  plugin/analysis/saves.c \
  plugin/analysis/saves.h \
  plugin/analysis/tables.h \
  plugin/analysis/uses.c \
  plugin/analysis/uses.h \
  plugin/analysis/web.c \
  plugin/analysis/web.h
unit_tests += testsuite/unit/analysis/solver-test
