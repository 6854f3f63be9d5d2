.PHONY: lint-game-boy-c
lint: lint-game-boy-c

# SDCC builds these, so they are not in the compilation database. They need exported headers.
lint-game-boy-c: test-build
	scripts/setup lint
	for name in floor statue orb; do \
	  build/lambent export tests/gbc_support/torch/$$name.toml --for gbdk --name $$name -o build/lint >/dev/null || exit; done
	build/lambent export tests/gbc_support/torch/orb.toml --for gbdk --name thing --overlay -o build/lint >/dev/null
	clang-tidy -quiet tests/gbc_support/torch/gbdk/main.c examples/sdcc/gb.c tests/gbc_support/console/probe.c -- \
	  '-D__sdcccall(n)=' -Wno-main-return-type -Iexamples/sdcc -Ibuild/lint
