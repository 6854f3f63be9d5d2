.PHONY: dungeon dungeon-film lint-dungeon
demo: dungeon
lint: lint-dungeon

MAKE_DUNGEON = $(MAKE) -j $(JOBS) -C examples/dungeon LAMBENT=$(CURDIR)/build/lambent OUT=../../build/dungeon GBDK_HOME=

dungeon: all
	scripts/setup demo
	$(MAKE_DUNGEON)
	mkdir -p build/demo
	cp build/dungeon/dungeon.gbc build/demo
	-build/lambent preview build/demo/dungeon.gbc -o build/demo/dungeon.html --title Ember
	@echo "To play the dungeon game, open $(CURDIR)/build/demo/dungeon.html or dungeon.gbc."

# Makes the README's film again.
dungeon-film: test-build
	scripts/setup demo films
	$(MAKE_DUNGEON)
	build/tests/dungeon/film_dungeon build/dungeon/dungeon.gbc build/dungeon/dungeon.noi >build/dungeon/film.gif
	gifsicle --no-warnings -O3 --scale 2 build/dungeon/film.gif -o docs/images/dungeon.gif

# SDCC builds the game, so it is not in the compilation database.
lint-dungeon: test-build
	scripts/setup lint demo
	$(MAKE_DUNGEON) ../../build/dungeon/art.c ../../build/dungeon/lit/assets.lambent
	clang-tidy -quiet examples/dungeon/src/*.c -- $(GAME_BOY_LINT) -Ibuild/dungeon -Ibuild/dungeon/lit
