core_sources += plugin/loader/compiler.c plugin/loader/compiler.h

# With --prefix=/usr the dynamic linker searches this folder, so -fplugin=isaopt.so works.
loaderdir = $(libdir)
loader_PROGRAMS = plugin/loader/isaopt.so
plugin_loader_isaopt_so_SOURCES = plugin/loader/loader.c
plugin_loader_isaopt_so_CFLAGS = $(libcore_a_CFLAGS)
plugin_loader_isaopt_so_LDFLAGS = -shared
plugin_loader_isaopt_so_LDADD = libcore.a
compiler_names = $(foreach each,$(TARGET_COMPILERS),$(firstword $(subst :, ,$(each))))
loader_defines = -DBUILT_FOR='"$(or $(compiler_names),no compiler)"'
plugin_loader_isaopt_so_CPPFLAGS = $(AM_CPPFLAGS) $(loader_defines)
$(plugin_loader_isaopt_so_OBJECTS): Makefile

# Written at installation, when the prefix is final.
specs_file = $(DESTDIR)$(pkgdatadir)/isaopt.specs
EXTRA_DIST += plugin/loader/isaopt.specs.in
install-data-local:
	$(MKDIR_P) "$(DESTDIR)$(pkgdatadir)"
	sed 's|@plugin@|$(loaderdir)/isaopt.so|' $(srcdir)/plugin/loader/isaopt.specs.in >"$(specs_file)"
	for folder in $(foreach each,$(TARGET_COMPILERS),$(call compiler_plugin_dir,$(each))); do \
	  printf '*cc1:\n+ %%<fplugin=%s/isaopt.so\n\n' "$$folder"; \
	done >>"$(specs_file)"
	chmod 644 "$(specs_file)"

uninstall-hook:
	rm -f "$(specs_file)"
	rmdir "$(DESTDIR)$(rebuilddir)" "$(DESTDIR)$(pkgdatadir)" "$(DESTDIR)$(docdir)" 2>/dev/null || true
