# Needs libdragon and tiny3d, and says so if they are missing. It leaves its pictures in build/bench-n64-export/.
.PHONY: bench bench-n64-export
bench: bench-n64-export

bench-n64-export: test-build
	build/bench/n64_export/n64_export_bench build/bench-n64-export build/examples/teapot.glb build/examples/castle.glb \
		$(wildcard $(addprefix ../shared/data/models/,cat/*.gltf flight_helmet/*.gltf fort/*.gltf marble_bust/*.gltf))
