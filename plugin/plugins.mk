# Builds plugins/NAME/isaopt.so for each compiler that configure chose, and installs it.

# The fields of a word of TARGET_COMPILERS.
compiler_name = $(word 1,$(subst :, ,$1))
compiler_family = $(word 2,$(subst :, ,$1))
compiler_plugin_dir = $(word 4,$(subst :, ,$1))

plugin_file = plugins/$(compiler_name)/isaopt.so
bridge_units = $(filter %.cc,$(bridge_files) $(bridge_$(compiler_family)_files))
bridge_objects = $(bridge_units:plugin/gcc/%.cc=plugins/$(compiler_name)/%.o)
bridge_flags = -std=gnu++17 -fno-rtti -fno-exceptions $(WARNINGS) $(DEFS) $(AM_CPPFLAGS) \
  -isystem $(compiler_plugin_dir)/include

define plugin_rules
plugins/$(compiler_name)/%.o: plugin/gcc/%.cc | $$(BUILT_SOURCES)
	@$$(MKDIR_P) $$(@D)
	$$(AM_V_GEN)$$(CXX) $$(call bridge_flags,$1) -fPIC -fvisibility=hidden $$(CPPFLAGS) \
	  $$(CXXFLAGS) -MMD -MP -c -o $$@ $$<

$(plugin_file): $(bridge_objects) libcore.a
	@$$(MKDIR_P) $$(@D)
	$$(AM_V_GEN)$$(CXX) -shared $$(CXXFLAGS) $$(LDFLAGS) -o $$@ $$^ $$(core_libs) -lm

-include $(bridge_objects:.o=.d)

.PHONY: install-$(compiler_name) uninstall-$(compiler_name)
plugins: $(plugin_file)
install-plugins: install-$(compiler_name)
uninstall-plugins: uninstall-$(compiler_name)

install-$(compiler_name): $(plugin_file)
	$$(MKDIR_P) "$$(DESTDIR)$$(PLUGIN_ROOT)$(compiler_plugin_dir)"
	$$(INSTALL_PROGRAM) $$< "$$(DESTDIR)$$(PLUGIN_ROOT)$(compiler_plugin_dir)/isaopt.so"

uninstall-$(compiler_name):
	rm -f "$$(DESTDIR)$$(PLUGIN_ROOT)$(compiler_plugin_dir)/isaopt.so"
endef

.PHONY: plugins install-plugins uninstall-plugins clean-plugins
$(foreach compiler,$(TARGET_COMPILERS),$(eval $(call plugin_rules,$(compiler))))

clean-plugins:
	rm -rf plugins
