.PHONY: lint-gbdk-examples
lint: lint-gbdk-examples

# SDCC builds these, so they are not in the compilation database. They need exported headers.
GAME_BOY_LINT = '-D__sdcccall(n)=' -Wno-main-return-type -Wno-pointer-to-int-cast -Iexamples/sdcc
lint-gbdk-examples: test-build
	scripts/setup lint
	build/lambent export examples/game-boy-art/gem.png --engine sprite --for gbdk --name thing -o build/lint-crowd >/dev/null
	clang-tidy -quiet tests/gbc_support/console/crowd.c -- $(GAME_BOY_LINT) -Ibuild/lint-crowd
	for name in 01-object 02-light-and-fade 03-sprites; do \
	  build/lambent export examples/gbdk/$$name/lambent.toml --for gbdk -o build/lint-$$name >/dev/null && \
	  clang-tidy -quiet examples/gbdk/$$name/main.c -- $(GAME_BOY_LINT) -Ibuild/lint-$$name || exit; done
