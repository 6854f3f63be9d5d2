.PHONY: test-web studio-pictures

# The native program is the reference, and the tests of the play page bring Playwright.
WEB_TEST_SETTINGS = LAMBENT=$(CURDIR)/build/lambent BUILD=$(CURDIR)/build \
	PLAYWRIGHT=$(CURDIR)/build/npm/playwright/playwright-core/package \
	CHROMIUM=$$(command -v chromium || command -v google-chrome)

test-web: test-build web
	$(WEB_TEST_SETTINGS) node --test --test-concurrency=2 tests/web/*_test.mjs

studio-pictures: test-build web
	$(WEB_TEST_SETTINGS) node tests/web/make_pictures.mjs
