// Small inputs for the tests of the site and the package.
import fs from "node:fs";

export const art = (name) => fs.readFileSync(new URL(`../../tests/gbc_support/torch/art/${name}`, import.meta.url));

// A pyramid whose material names `texture`.
export const texturedModel = (texture) => ({
  "pyramid.obj": "mtllib pyramid.mtl\nv -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 1.5 0\nvt 0 0\nvt 1 0\nvt 0.5 1\nusemtl stone\n" +
    "f 2/1 1/2 5/3\nf 3/1 2/2 5/3\nf 4/1 3/2 5/3\nf 1/1 4/2 5/3\n",
  "pyramid.mtl": `newmtl stone\nKd 1 1 1\nmap_Kd ${texture}\n`,
});

// Read by Assimp.
export const plyModel = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n" +
  "element face 4\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";

// A room of 12x10 tiles, cut from floor.png.
export const tiledMap = JSON.stringify({
  type: "map", orientation: "orthogonal", width: 12, height: 10, tilewidth: 16, tileheight: 16,
  tilesets: [{ firstgid: 1, name: "floor", image: "floor.png", imagewidth: 256, imageheight: 256, tilewidth: 16, tileheight: 16, columns: 16, tilecount: 256 }],
  layers: [{ type: "tilelayer", name: "ground", width: 12, height: 10, visible: true, opacity: 1, data: Array.from({ length: 120 }, (_, i) => 1 + i % 2) }],
});

// Its nodes nest so deeply that Assimp overflows its stack.
export const crashingModel = `<?xml version="1.0"?><COLLADA version="1.4.1"><library_visual_scenes><visual_scene id="s">${
  "<node>".repeat(300_000)}${"</node>".repeat(300_000)}</visual_scene></library_visual_scenes></COLLADA>`;
