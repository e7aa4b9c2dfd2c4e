#!/usr/bin/env bash
# The batch script behind submit.sh: a task of the array plays its shard, one game to a core.
#SBATCH --job-name=merels-match
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

step=$1 merels=$2 file=$3 dir=$4 shards=$5

if [[ $step == play ]]; then
    # Slurm sets the first only for --cpus-per-task; the second is what --exclusive gives.
    cores=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
    exec "$merels" match "$file" --out "$dir/shards/$SLURM_ARRAY_TASK_ID" \
        --shard "$SLURM_ARRAY_TASK_ID/$shards" --concurrency "$cores"
fi

started=()
for ((shard = 1; shard <= shards; shard++)); do
    if [[ -e $dir/shards/$shard/match.json ]]; then
        started+=("$dir/shards/$shard")
    fi
done
exec "$merels" match "$file" --out "$dir" --merge "${started[@]}"
