core_sources += \
  plugin/facts/fact.h \
  plugin/facts/facts.h
