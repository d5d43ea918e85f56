# Builds plugins/NAME/judge.so for each compiler, from judge.cc and the bridge's printer.

judge_objects = $(addprefix plugins/$(compiler_name)/,insn-printer.o $(compiler_family)/family.o)

define judge_rules
judges: plugins/$(compiler_name)/judge.so
plugins/$(compiler_name)/judge.so: testsuite/bench/judge.cc $(judge_objects) libcore.a
	$$(AM_V_GEN)$$(CXX) $$(call bridge_flags,$1) -fPIC -fvisibility=hidden $$(CPPFLAGS) \
	  $$(CXXFLAGS) -shared $$(LDFLAGS) -o $$@ $$^ $$(core_libs) -lm
endef

.PHONY: judges
$(foreach compiler,$(TARGET_COMPILERS),$(eval $(call judge_rules,$(compiler))))

# A whole `make bench` includes it.
.PHONY: bench-schedule
bench: $(if $(PARTS)$(PASSES)$(CPUS)$(ONLY),,bench-schedule)
bench-schedule: all judges testsuite/bench/count-blocks.so
	@$(test_environment) $(PYTHON) -P -m bench.schedule $(call option,cpus,$(CPUS)) \
	  $(call option,programs,$(ONLY)) $(call option,jobs,$(JOBS))
