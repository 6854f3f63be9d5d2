LAMBENT ?= lambent

all: $(patsubst %/main.asm,%/game.gbc,$(wildcard */main.asm))

%/game.gbc: %/main.asm %/lambent.toml console.inc $(wildcard ../game-boy-art/*.png)
	$(LAMBENT) export $*/lambent.toml --for rgbds -o $*/lit
	for source in $< $*/lit/*.asm; do rgbasm -I $*/lit -o $${source%.asm}.o $$source || exit; done
	rgblink -n $*/game.sym -o $@ $*/main.o $*/lit/*.o
	rgbfix -v -C -m MBC5 -p 0xFF $@
