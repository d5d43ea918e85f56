core_sources += \
  plugin/facts/fact-condition.c \
  plugin/facts/fact-demand.c \
  plugin/facts/fact-operator.c \
  plugin/facts/fact-register.c \
  plugin/facts/fact.c \
  plugin/facts/fact.h \
  plugin/facts/facts.h
