LAMBENT ?= lambent
ART ?= ..
OBJECTS = floor statue orb

torch.gbc: main.o lambent.o $(OBJECTS:%=%.o)
	rgblink -n torch.sym -o $@ $^
	rgbfix -v -C -m MBC5 -p 0xFF -t TORCH $@

main.o: main.asm $(OBJECTS:%=lit/%.lambent)
	rgbasm -I lit -o $@ $<

lambent.o: $(OBJECTS:%=lit/%.lambent)
	rgbasm -I lit -o $@ lit/lambent.asm

$(OBJECTS:%=%.o): %.o: lit/%.lambent
	rgbasm -I lit -o $@ lit/$*.asm

lit/%.lambent: $(ART)/%.toml
	$(LAMBENT) export $< --for rgbds --name $* -o lit --depfile lit/$*.d
	touch $@

-include $(wildcard lit/*.d)
