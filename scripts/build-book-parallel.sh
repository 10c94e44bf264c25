#!/usr/bin/env bash
# Builds a book in shards with GNU parallel, on this machine or on several.
#
#   scripts/build-book-parallel.sh OUT SHARDS [BUILD FLAGS...]
#   scripts/build-book-parallel.sh full.book 4 --plies 12 --threads 8
#   HOSTS=:,node1,node2 scripts/build-book-parallel.sh full.book 24 --plies 12
#
# HOSTS is a list for parallel's --sshlogin, where ":" is this machine; each needs tablegen and rsync.
# JOBS is how many shards run at once on each machine (default 1, since a shard uses every core).
# Run it again to resume: shards whose parts have come back are skipped.
set -euo pipefail

if (($# < 3)); then
    sed -n '2,10s/^# \?//p' "$0" >&2
    exit 2
fi
out=$(realpath -m "$1") shards=$2
shift 2

mkdir -p "$out.parts"
cd "$out.parts"
# The number of shards and the flags that decide the book. Threads, memory and the like do not.
book_of() {
    local shards=$1 plies= from=- size=7x6 connect=
    while shift && (($#)); do
        case $1 in
        --plies) plies=${2:-} ;;
        --plies=*) plies=${1#*=} ;;
        --from) from=${2:-} ;;
        --from=*) from=${1#*=} ;;
        --size) size=${2:-} ;;
        --size=*) size=${1#*=} ;;
        --connect) connect=${2:-} ;;
        --connect=*) connect=${1#*=} ;;
        esac
    done
    # A board's own length of line is the same whether it is given or not.
    [[ $connect == 4 || $size == five-in-a-row ]] && connect=
    echo "$shards --plies $plies --from ${from:--} --size $size${connect:+ --connect $connect}"
}

# With no part and no checkpoint there is nothing to mix up, as after a mistyped flag.
if [[ -e job ]] && compgen -G '*.part*' >/dev/null; then
    read -ra earlier <job
    if [[ $(book_of "${earlier[@]}") != "$(book_of "$shards" "$@")" ]]; then
        echo "error: $out.parts is from a run with '$(<job)'; give those arguments to resume it, or delete it" >&2
        exit 1
    fi
fi
book_of "$shards" "$@" >job

remote=()
if [[ -n ${HOSTS:-} ]]; then
    # Each machine works in a folder of the same path, which stays, so that
    # an interrupted shard finds its checkpoint.
    remote=(--sshlogin "$HOSTS" --workdir . --return '{}.part')
fi
for shard in $(seq "$shards"); do
    [[ -e $shard.part ]] || echo "$shard"
done | parallel --jobs "${JOBS:-1}" --line-buffer --tag --quote "${remote[@]}" \
    tablegen build "$@" --shard "{}/$shards" --out '{}.part'

tablegen merge --out "$out" ./*.part
tablegen verify "$out"
