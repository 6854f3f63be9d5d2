.PHONY: lint-game-boy-c
lint: lint-game-boy-c

# SDCC builds these, so they are not in the compilation database. They need exported headers.
lint-game-boy-c: test-build
	scripts/setup lint
	for name in floor statue orb; do \
	  build/lambent export examples/torch/$$name.toml --for gbdk --name $$name -o build/lint >/dev/null || exit; done
	build/lambent export examples/torch/orb.toml --for gbdk --name thing --overlay -o build/lint >/dev/null
	clang-tidy -quiet examples/torch/gbdk/main.c tests/gbc_support/console/gb.c tests/gbc_support/console/probe.c -- \
	  '-D__sdcccall(n)=' -Wno-main-return-type -Itests/gbc_support/console -Ibuild/lint
