#!/usr/bin/env bash
# Input past a limit is refused for that reason, in far less memory than loading it would take.
source "$(dirname "$0")/common.sh"

refused() { expect 1 "$1" limited -v 400000 lambent "${@:2}"; }
no_rom() { for output in out.gbc out.z64; do refused "$1" build "$2" -o $output; done; }
repeat() { head -n "$1" < <(yes "$2"); }
too_many='triangles, more than the limit of 10000000'

for name in huge.glb huge.fbx huge.obj huge.png huge.exr; do
    truncate -s 2G $name
    refused 'more than the limit of 1073741824' build $name -o out.gbc
done
truncate -s 5M huge.toml
no_rom 'more than the limit' huge.toml
truncate -s 65M huge.gbc
refused 'more than the limit' preview huge.gbc -o out.html

printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 16000\n' >wide.hdr
pyramid '1 1 1'
refused '16000x16000 is past the limit' build model.obj --sky wide.hdr -o out.z64
refused '16000x16000 is past the limit' palette --albedo wide.hdr --normal wide.hdr -o out
echo 'map_Kd wide.hdr' >>model.mtl
no_rom '16000x16000 is past the limit' model.obj

repeat 1700000 'f 1 2 3 4 5 6 7 8' >polygons.obj
no_rom "$too_many" polygons.obj

printf '%80s\x00\x00\x00\x01' '' >binary.stl
truncate -s $((84 + 50 * 0x1000000)) binary.stl
no_rom "$too_many" binary.stl

printf 'ply\nformat binary_little_endian 1.0\nelement vertex 3\nelement face 20000000\nend_header\n' >model.ply
printf 'OFF\n3 20000000 0\n' >model.off
printf '; FBX 7.4.0 project file\n\tPolygonVertexIndex: *60000000 {\n' >text.fbx
printf '<COLLADA>\n<triangles material="a" count="20000000">\n' >model.dae
for name in model.ply model.off text.fbx model.dae; do
    truncate -s 300M $name
    no_rom "$too_many" $name
done

echo '{"meshes": [{"primitives": [{"indices": 0}]}], "accessors": [{"count": 60000000}]}' >model.gltf
no_rom "$too_many" model.gltf

mkdir frames
touch frames/{1..2000}.png
refused 'limit of 256 views' build frames -o out.gbc
refused 'limit of 256 views' build "$examples/teapot.glb" --views 256 --rows 256 -o out.gbc

# Within the limits but not the memory.
{
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\n'
    repeat 5000000 'f 1 2 3'
} >large.obj
refused 'out of memory' build large.obj -o out.gbc
[ ! -e out.gbc ] || fail 'a ROM was written'
