# Builds plugins/NAME/isaopt.so for each compiler that configure chose, and installs it.

# The fields of a word of TARGET_COMPILERS.
compiler_name = $(word 1,$(subst :, ,$1))
compiler_family = $(word 2,$(subst :, ,$1))
compiler_driver = $(word 3,$(subst :, ,$1))
compiler_plugin_dir = $(word 4,$(subst :, ,$1))

plugin_file = plugins/$(compiler_name)/isaopt.so
bridge_units = $(filter %.cc,$(bridge_files) $(bridge_$(compiler_family)_files))
bridge_objects = $(bridge_units:plugin/gcc/%.cc=plugins/$(compiler_name)/%.o)
bridge_flags = -std=gnu++17 -fno-rtti -fno-exceptions $(WARNINGS) $(DEFS) $(AM_CPPFLAGS) \
  -isystem $(compiler_plugin_dir)/include

# GCC has its C++ library built in, and loading a shared one would add a tenth to its start-up.
own_runtime = -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL -Wl,--gc-sections

define plugin_rules
plugins/$(compiler_name)/%.o: plugin/gcc/%.cc | $$(BUILT_SOURCES)
	@$$(MKDIR_P) $$(@D)
	$$(AM_V_GEN)$$(CXX) $$(call bridge_flags,$1) -fPIC -fvisibility=hidden $$(CPPFLAGS) \
	  $$(CXXFLAGS) -fno-lto -MMD -MP -c -o $$@ $$<

# What the compiler defines is made weak, so that a compiler that lacks it can still load the
# plugin, and be told what it was built for.
plugins/$(compiler_name)/whole-bridge.o: $(bridge_objects)
	$$(AM_V_GEN)$$(NM) -D --defined-only "$$$$($(compiler_driver) -print-prog-name=cc1)" | \
	  cut -d' ' -f3 >$$(@D)/compiler-symbols
	$$(AM_V_at)$$(CXX) -r -nostdlib -o $$@.strong $$^
	$$(AM_V_at)$$(OBJCOPY) --weaken-symbols=$$(@D)/compiler-symbols $$@.strong $$@

$(plugin_file): plugins/$(compiler_name)/whole-bridge.o libcore.a
	$$(AM_V_GEN)$$(CXX) -shared $$(CXXFLAGS) $$(own_runtime) $$(LDFLAGS) -o $$@ $$^ \
	  -Wl,--no-as-needed $$(core_libs) $$(LIBS)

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
