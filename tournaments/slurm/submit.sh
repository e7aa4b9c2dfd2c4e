#!/usr/bin/env bash
# Plays a match on a Slurm cluster: a job array of shards, then a job that merges them into DIR.
# Run it again to finish shards that ran out of time. It prints the merging job's id.
set -euo pipefail

if [[ $# -lt 3 || ! $3 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: [MERELS=BINARY] $0 FILE.toml DIR SHARDS [SBATCH OPTION...]" >&2
    exit 2
fi
file=$1 dir=$2 shards=$3
shift 3
merels=$(command -v "${MERELS:-merels}") || {
    echo "$0: no merels: put it on the PATH or name it in MERELS" >&2
    exit 1
}
job=$(dirname "$0")/job.sh
logs=${dir//%/%%}/shards

mkdir -p "$dir/shards"
array=$(sbatch --parsable --array="1-$shards" --output="$logs/%a.log" "$@" \
    "$job" play "$merels" "$file" "$dir" "$shards")
# Even if a shard fails, the merge reports the games that were played.
sbatch --parsable --output="$logs/merge.log" "$@" --dependency="afterany:${array%%;*}" --cpus-per-task=1 \
    "$job" merge "$merels" "$file" "$dir" "$shards"
