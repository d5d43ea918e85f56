# isaopt-rebuild is a link beside isaopt, so that it finds both that and its helpers.
rebuilddir = $(pkgdatadir)/rebuild
dist_rebuild_SCRIPTS = \
  plugin/rebuild/dh_auto_test \
  plugin/rebuild/install-emulator \
  plugin/rebuild/rebuild.py
dist_rebuild_DATA = \
  plugin/rebuild/build_root.py \
  plugin/rebuild/comparison.py \
  plugin/rebuild/emulate.c \
  plugin/rebuild/package_build.py \
  plugin/rebuild/package_list.py \
  plugin/rebuild/reports.py \
  plugin/rebuild/suite_results.py \
  plugin/rebuild/targets.py

install-exec-local: install-rebuild
uninstall-local: uninstall-rebuild
clean-local: clean-rebuild
PHONY_TARGETS += rebuild install-rebuild uninstall-rebuild clean-rebuild
install-rebuild:
	$(MKDIR_P) "$(DESTDIR)$(bindir)"
	ln -sfr "$(DESTDIR)$(rebuilddir)/rebuild.py" "$(DESTDIR)$(bindir)/isaopt-rebuild"
uninstall-rebuild:
	rm -f "$(DESTDIR)$(bindir)/isaopt-rebuild"
clean-rebuild:
	rm -rf rebuild isaopt-rebuild

# What Fedora adds to Debian's flags for safety.
hardening = -fexceptions -fstack-protector-strong -fstack-clash-protection -fasynchronous-unwind-tables
bind_now = -Wl,-z,now
hardened_environment = \
  DEB_CFLAGS_APPEND="$(strip $(DEB_CFLAGS_APPEND) $(hardening))" \
  DEB_CXXFLAGS_APPEND="$(strip $(DEB_CXXFLAGS_APPEND) $(hardening))" \
  DEB_CPPFLAGS_APPEND="$(strip $(DEB_CPPFLAGS_APPEND) -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -D_GLIBCXX_ASSERTIONS)" \
  DEB_LDFLAGS_APPEND="$(strip $(DEB_LDFLAGS_APPEND) $(bind_now))"

rebuild: all
	@ln -sf $(srcdir)/plugin/rebuild/rebuild.py isaopt-rebuild
	@$(hardened_environment) $(PYTHON) isaopt-rebuild --plugins=plugins --compilers='$(COMPILERS)' \
	  --cache='$(or $(ISAOPT_CACHE),cache)' --list=$(srcdir)/testsuite/distro/core.list \
	  $(if $(JOBS),--jobs='$(JOBS)') $(if $(BUILDS),--builds='$(BUILDS)') $(PACKAGES)
