# Makes the Nintendo 64 films of the README and the docs again.
.PHONY: n64-films
n64-films: test-build
	build/lambent build build/examples/castle.glb -o build/castle.z64 --ipl3 none
	build/lambent preview build/castle.z64 -o docs/images/n64-castle.gif
	build/lambent build build/examples/teapot.glb -o build/teapot.z64 --ipl3 none
	build/lambent preview build/teapot.z64 -o docs/images/n64-teapot.gif
	scripts/setup films
	gifsicle --batch --no-warnings -O3 --lossy=40 docs/images/n64-castle.gif docs/images/n64-teapot.gif
