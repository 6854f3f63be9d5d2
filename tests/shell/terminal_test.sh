#!/usr/bin/env bash
source "$(dirname "$0")/common.sh"

on_terminal() { env -u NO_COLOR TERM=xterm "${@:2}" script -qec "$1" /dev/null; }
escape=$'\e'

expect 1 "^$escape\[1;31merror:$escape\[0m absent.png" on_terminal 'lambent build absent.png -o out.gbc'
expect 1 "^$escape\[1;31merror:" on_terminal 'lambent build absent.png -o out.gbc' NO_COLOR=
expect 1 '^error: absent.png' on_terminal 'lambent build absent.png -o out.gbc' NO_COLOR=1
expect 1 '^error: absent.png' on_terminal 'lambent build absent.png -o out.gbc' TERM=dumb
expect 1 '^error: absent.png' lambent build absent.png -o out.gbc
expect 1 '^error: \\x1b\[2J.png' lambent build "${escape}[2J.png" -o out.gbc

expect 2 'no command given' lambent
expect 2 'see lambent build --help' lambent build absent.png
expect 0 '^  lambent build model.glb' lambent --help
for command in build preview export init inspect normals palette; do
    expect 0 "^  lambent $command " lambent $command --help
done
