#!/usr/bin/env bash
# Makes the files of this folder again, from tables that it solves into the folder $1.
# It needs `merels` and `zstd`, 28 GB of disk, and about two hours on two cores.
set -euo pipefail
tables=$(realpath "${1:?give a folder for the tables}")
cd "$(dirname "$0")"

for variant in three six nine noflying twelve lasker; do
  merels solve --variant "$variant" --dir "$tables"
done

for file in *.zst; do
  zstd -q -19 --force "$tables/${file%.zst}" -o "$file"
done

train() {
  merels train --variant "$1" --tables "$tables" --exclude "../exams/$1.txt" --out "$1.network" "${@:2}"
}
train nine --games 150000 --epochs 30
train twelve --games 150000 --epochs 30
train noflying --games 90000 --epochs 18 --from nine.network
train lasker --games 90000 --epochs 18 --from twelve.network
train twelve --games 70000 --epochs 9 --from twelve.network --rate 0.0015 --drawn 80 --seed 3
