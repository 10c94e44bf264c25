#!/usr/bin/env bash
# Builds a book as a Slurm job array of shards, and a job that merges them once all have succeeded.
#
#   scripts/build-book-slurm.sh OUT SHARDS [BUILD FLAGS...]
#   SBATCH_FLAGS="--cpus-per-task 16 --mem 10G" scripts/build-book-slurm.sh full.book 32 --plies 12 --memory 8GiB
#
# OUT must be on a file system that all nodes share, and `tablegen` on their PATH.
# Run it again to resume: a shard that ran out of time goes on from its checkpoint.
set -euo pipefail

if (($# < 3)); then
    sed -n '2,8s/^# \?//p' "$0" >&2
    exit 2
fi
out=$(realpath -m "$1") shards=$2
shift 2
read -ra flags <<<"${SBATCH_FLAGS:-}"

mkdir -p "$out.parts"
cd "$out.parts"
# sbatch gives the command to sh, which cannot read all of bash's own quoting.
quoted() {
    local word quote="'\\''"
    for word; do printf " '%s'" "${word//\'/"$quote"}"; done
}

# With exec, Slurm's SIGTERM reaches tablegen, which saves its work.
array=$(sbatch --parsable --job-name tablegen --array "1-$shards" "${flags[@]}" --wrap \
    "exec tablegen build$(quoted "$@") --shard \$SLURM_ARRAY_TASK_ID/$shards --out \$SLURM_ARRAY_TASK_ID.part")
sbatch --job-name tablegen-merge --dependency "afterok:${array%%;*}" --kill-on-invalid-dep yes "${flags[@]}" --wrap \
    "tablegen merge --out$(quoted "$out") ./*.part && tablegen verify$(quoted "$out")"
