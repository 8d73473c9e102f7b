#!/bin/sh
# Has p5.js draw each scene here. A scene is a list of calls that is both Rhai and JavaScript.
# Usage: tests/pictures/regenerate.sh PATH/TO/run.mjs
# The text scene needs Liberation Sans 2 to be the browser's sans-serif font.
set -eu
runner=$(realpath "$1")
scenes=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$(dirname "$runner")"
for scene in "$scenes"/*.rhai; do
    printf 'function setup() {\n%s\n}\n' "$(cat "$scene")" > "$work/scene.js"
    node "$runner" "$work/scene.js" -o "${scene%.rhai}.png"
done
