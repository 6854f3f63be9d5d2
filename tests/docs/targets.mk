# Makes the pictures of docs/getting-started.md again, from its own commands.
.PHONY: start-pictures
START = build/getting-started

start-pictures: program
	scripts/setup test films
	mkdir -p $(START)
	ln -sfn ../../examples $(START)/examples
	ln -sfn .. $(START)/build
	sed -n '/--watch/d; s|^    lambent build|../lambent build|p' docs/getting-started.md | (cd $(START) && sh -e)
	for rom in hicolor palette compiled direct; do \
		build/lambent preview $(START)/$$rom.gbc -o docs/images/start-$$rom.png || exit; done
	for rom in sprite room title; do \
		build/lambent preview $(START)/$$rom.gbc -o docs/images/start-$$rom.gif || exit; done
	gifsicle --batch --no-warnings --unoptimize --crop 64,56+32x32 --scale 6 docs/images/start-sprite.gif
	gifsicle --batch --no-warnings -O3 docs/images/start-*.gif
