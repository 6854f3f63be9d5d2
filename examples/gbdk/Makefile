LAMBENT ?= lambent
LCC ?= $(if $(GBDK_HOME),$(GBDK_HOME)/bin/)lcc

all: $(patsubst %/main.c,%/game.gbc,$(wildcard */main.c))

# The number of banks is known only after the export, so the shell lists the files.
%/game.gbc: %/main.c %/lambent.toml $(wildcard ../game-boy-art/*.png)
	$(LAMBENT) export $*/lambent.toml --for gbdk -o $*/lit
	$(LCC) -autobank -Wl-j -Wm-yC -Wm-yt0x19 -Wm-yoA -I$*/lit -o $@ $< $*/lit/*.s
