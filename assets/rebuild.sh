#!/usr/bin/env bash
# Makes the files of this folder again. With no argument it makes the built-in tables, in seconds.
# Given a folder for the whole tables it trains the networks and makes the books and puzzles too,
# which takes 45 GB of disk and about four hours on two cores. It needs `merels` and `zstd`.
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

# The networks first learn the distances to the end.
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

# The rest is for the usual draw rules.
rules() { if [[ $1 == gar ]]; then echo --rule-set=gar; else echo "--variant=$1"; fi; }
for game in nine noflying twelve gar; do merels solve "$(rules $game)" --dir "$tables/$game"; done

# Rounds against perfect play. The network of twelve serves gar too, so it must not learn that exam either.
grep -v '^#' ../exams/gar.txt | cut -d';' -f1 | cut -d' ' -f1-6 >"$scratch/gar.txt"
round() {
  merels train --variant "$1" --tables "$tables/$1" --exclude "../exams/$1.txt" --from "$1.network" \
    --out "$1.network" --epochs 9 "${@:2}"
}
round nine --games 70000 --rate 0.0015 --drawn 70 --seed 11
round noflying --games 45000 --rate 0.002 --drawn 60
round noflying --games 60000 --rate 0.001 --drawn 80 --seed 12
round twelve --games 70000 --rate 0.0015 --drawn 70 --seed 11 --exclude "$scratch/gar.txt"
round twelve --games 60000 --rate 0.001 --drawn 100 --seed 13 --exclude "$scratch/gar.txt"

# A book serves only with the network that is built into the program that makes it.
for game in nine noflying twelve gar; do
  cargo run --release -- tables book "$(rules $game)" --dir "$tables/$game" --out "$game.book"
done

# So many of each phase.
puzzles() {
  for wanted in "${@:2}"; do
    merels puzzles "$(rules "$1")" --tables "$tables/$1" --phase "${wanted%=*}" --count "${wanted#*=}" \
      --difficulty 300-2300 --format json
  done | zstd -q -19 --force -o "puzzles-$1.zst"
}
puzzles nine placing=450 moving=450 flying=200
puzzles noflying placing=400 moving=400
puzzles twelve placing=400 moving=350 flying=100
puzzles gar placing=400 moving=350 flying=100
