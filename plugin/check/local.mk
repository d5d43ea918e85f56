core_libs += $(PICOSAT_LIBS)
core_sources += \
  plugin/check/blast.c \
  plugin/check/blast.h \
  plugin/check/bounds-rules.c \
  plugin/check/bounds.c \
  plugin/check/bounds.h \
  plugin/check/check.c \
  plugin/check/check.h \
  plugin/check/circuit.c \
  plugin/check/circuit.h \
  plugin/check/observables.c \
  plugin/check/observables.h \
  plugin/check/equality.c \
  plugin/check/equality.h \
  plugin/check/frames.c \
  plugin/check/frames.h \
  plugin/check/induction.c \
  plugin/check/induction.h \
  plugin/check/invariants.c \
  plugin/check/invariants.h \
  plugin/check/layout.c \
  plugin/check/layout.h \
  plugin/check/machine.c \
  plugin/check/machine.h \
  plugin/check/motion.c \
  plugin/check/motion.h \
  plugin/check/prover.c \
  plugin/check/prover.h \
  plugin/check/reach.c \
  plugin/check/reach.h \
  plugin/check/revision.c \
  plugin/check/revision.h \
  plugin/check/term.c \
  plugin/check/term.h
