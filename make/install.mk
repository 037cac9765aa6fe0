# make install     into PREFIX, staged under DESTDIR if that is set
# make uninstall   removes what that installed, and nothing else
# make dist        the committed sources, as build/scuff-VERSION.tar.gz
# make deb         a Debian package, as build/scuff_VERSION_ARCHITECTURE.deb

PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/^.define SCUFF_VERSION "\(.*\)"/\1/p' engine/api/version.h)
# The loader finds a library in the system's own folders through its cache.
REFRESH_LOADER = $(if $(DESTDIR),,$(if $(filter /usr /usr/local,$(PREFIX:/=)),[ ! -w /etc/ld.so.cache ] || /sbin/ldconfig))

.PHONY: install uninstall dist deb

install: deps
	@+$(REMAKE) all library
	@sh make/install.sh "$(DESTDIR)" "$(PREFIX)" $(BUILD) $(VERSION)
	@$(REFRESH_LOADER)

uninstall:
	@sh make/uninstall.sh "$(DESTDIR)" "$(PREFIX)"
	@$(REFRESH_LOADER)

dist:
	@mkdir -p $(BUILD)
	@git diff --quiet HEAD || echo "The archive holds what is committed; your changes are left out." >&2
	git archive --prefix=scuff-$(VERSION)/ -o $(BUILD)/scuff-$(VERSION).tar.gz HEAD

deb:
	@sh make/install-packages.sh build deb
	@+$(REMAKE) all library
	@sh make/deb.sh $(BUILD) $(VERSION)
