LAMBENT ?= lambent
LCC ?= $(if $(GBDK_HOME),$(GBDK_HOME)/bin/)lcc
ART ?= ..
OBJECTS = floor statue orb

# The number of banks is known only after the export, so the shell lists the files.
torch.gbc: main.c $(OBJECTS:%=lit/%.lambent)
	$(LCC) -autobank -Wl-j -Wm-yC -Wm-yt0x19 -Wm-yoA -Wm-ynTORCH -Ilit -o $@ main.c lit/*.s

lit/%.lambent: $(ART)/%.toml
	$(LAMBENT) export $< --for gbdk --name $* -o lit --depfile lit/$*.d
	touch $@

-include $(wildcard lit/*.d)
