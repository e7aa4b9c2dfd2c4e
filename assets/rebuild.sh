#!/usr/bin/env bash
# Makes the files of this folder again. With no argument it makes the built-in tables, in seconds.
# Given a folder for the whole tables it trains the networks and makes the opening books too,
# which takes 45 GB of disk and about three hours on two cores. It needs `merels` and `zstd`.
set -euo pipefail
tables=${1:+$(realpath "$1")}
cd "$(dirname "$0")"

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Each file's size and name on a line, and then its bytes.
bundle() {
  merels solve --variant "$1" --dir "$scratch/$1" "${@:2}"
  (cd "$scratch/$1" && find . -type f -name "$1*" -printf '%s %P\n') | LC_ALL=C sort -k2 |
    while read -r size name; do
      echo "$size $name"
      cat "$scratch/$1/$name"
    done >"$scratch/$1.tables"
  zstd -q -19 --force "$scratch/$1.tables" -o "$1.tables.zst"
}
# Any progress ends a game on the grid, so the distances to the end are all that it needs.
for variant in three achi nineholes; do bundle "$variant" --no-progress-plies 0; done
for variant in five six; do bundle "$variant" --draw-rules; done
# The endings of nerenchi serve every game of twelve in which mills protect nobody.
for variant in nine twelve nerenchi; do bundle "$variant" --draw-rules --max-men 7; done

[[ $tables ]] || exit 0

# The networks learn the distances to the end.
for variant in nine noflying twelve lasker; do
  merels solve --variant "$variant" --no-progress-plies 0 --dir "$tables"
done

train() {
  merels train --variant "$1" --tables "$tables" --exclude "../exams/$1.txt" --out "$1.network" "${@:2}"
}
train nine --games 150000 --epochs 30
train twelve --games 150000 --epochs 30
train noflying --games 90000 --epochs 18 --from nine.network
train lasker --games 90000 --epochs 18 --from twelve.network
train twelve --games 70000 --epochs 9 --from twelve.network --rate 0.0015 --drawn 80 --seed 3

# A book serves only with the network that is built into the program that makes it, and has the usual draw rules.
book() {
  merels solve --dir "$tables/$1" "${@:2}"
  cargo run --release -- tables book --dir "$tables/$1" --out "$1.book" "${@:2}"
}
for variant in nine noflying twelve; do book "$variant" --variant "$variant"; done
book gar --rule-set gar
