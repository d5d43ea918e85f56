# isaopt-rebuild is a link beside isaopt, so that it finds both that and its helpers.
rebuilddir = $(pkgdatadir)/rebuild
dist_rebuild_SCRIPTS = plugin/rebuild/fetch-source plugin/rebuild/rebuild.py plugin/rebuild/with-emulator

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

rebuild: all
	@ln -sf $(srcdir)/plugin/rebuild/rebuild.py isaopt-rebuild
	@MAKEFLAGS= MAKELEVEL= $(PYTHON) isaopt-rebuild --plugins=plugins --compilers='$(COMPILERS)' \
	  --cache='$(or $(ISAOPT_CACHE),cache)' $(if $(JOBS),--jobs='$(JOBS)') \
	  $(or $(PACKAGES),libmd tinyxml2 jansson+lto cjson libyaml libogg bzip2 mawk)
