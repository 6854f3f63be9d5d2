#!/usr/bin/env bash
# A half-written file that hangs Assimp is refused by name, and does not end --watch.
source "$(dirname "$0")/common.sh"

printf 'version 1\nnodes\n0 "r' >half.smd
printf '%s\n' 'format = 1' 'size = "16x16"' 'views = 1' 'input = "half.smd"' >project.toml
lambent build project.toml -o out.gbc --watch >"$logs/watch.txt" 2>&1 &
expect 1 'half.smd: cannot read it as a model' lambent build half.smd -o once.gbc
eventually grep -q 'watching until' "$logs/watch.txt"

printf '%s\n' 'version 1' nodes '0 "root" -1' end skeleton 'time 0' '0 0 0 0 0 0 0' end triangles '' \
    '0 0 0 0 0 0 1 0 0' '0 1 0 0 0 0 1 1 0' '0 0 1 0 0 0 1 0 1' end >half.smd
sed -i 's/^$/paint.png/' half.smd
cp "$source/tests/gbc_support/torch/art/orb.png" paint.png
eventually test -s out.gbc
