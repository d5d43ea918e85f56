EXTRA_DIST += testsuite/bench
CLEANFILES += testsuite/bench/count-blocks.so bench/* shapes/*

testsuite/bench/count-blocks.so: testsuite/bench/count-blocks.c
	@$(MKDIR_P) $(@D)
	$(AM_V_CC)$(CC) $(c_flags) $(CFLAGS) -fPIC -shared -o $@ $<

# `option NAME,VALUE` is nothing for an empty value.
option = $(if $2,--$1 $2)

PHONY_TARGETS += bench
bench: all testsuite/bench/count-blocks.so
	@$(test_environment) NEWER_GCC='$(NEWER_GCC)' $(PYTHON) -P -m bench \
	  $(call option,parts,$(or $(PARTS),$(if $(PASSES),passes))) $(call option,cpus,$(CPUS)) \
	  $(call option,programs,$(ONLY)) $(call option,passes,$(PASSES)) $(call option,jobs,$(JOBS)) \
	  $(call option,builds,$(BUILDS))

PHONY_TARGETS += bench-compile
bench-compile: $(if $(PLUGINS),,all)
	@$(test_environment) $(PYTHON) -P -m bench.compile_time $(call option,parts,$(PARTS)) \
	  $(call option,cpus,$(CPUS)) $(call option,shapes,$(SHAPES)) $(call option,scale,$(SCALE)) \
	  $(call option,files,$(FILES)) $(call option,programs,$(ONLY)) \
	  $(call option,plugins,$(PLUGINS)) $(if $(FLAGS),--flags='$(FLAGS)')
