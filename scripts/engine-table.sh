#!/usr/bin/env bash
# Plays the Connect Four matches of docs/internals/performance.md and prints their tables in Markdown.
#
#   scripts/engine-table.sh [--book FILE] [--from POSITION] [--memory SIZE]
#
# SOLVER   the binary (default: target/release/solver)
# GAMES    games a match (default: 200)
# RESULTS  a folder that keeps each match, so that a run with the same flags resumes (default: none)
#
# Exits 1 if a table does not show what docs/internals/performance.md says it does.
set -euo pipefail
export LC_ALL=C

solver=${SOLVER:-$(dirname "$0")/../target/release/solver}
games=${GAMES:-200}
flags=(--seed 1 --move-time 50ms --json "$@")
engines=(random blocker greedy montecarlo perfect:25 perfect:50 perfect:75 perfect)
status=0

if [[ ! -x $solver ]]; then
    echo "error: there is no $solver; run cargo build --release, or set SOLVER" >&2
    exit 2
fi
results=${RESULTS:-$(mktemp -d)}
[[ -n ${RESULTS:-} ]] || trap 'rm -r "$results"' EXIT
mkdir -p "$results"

# Plays a match unless it is kept, and sets $json, $wins, $draws and $losses.
match() {
    local file
    file=$results/$(echo "$* $games ${flags[*]}" | cksum | cut -d' ' -f1).json
    if [[ ! -s $file ]]; then
        echo "$*" >&2
        "$solver" arena "$@" --games "$games" "${flags[@]}" >"$file.part"
        mv "$file.part" "$file"
    fi
    json=$(<"$file")
    wins=$(field wins 1) draws=$(field draws 1) losses=$(field losses 1)
}

# The number in the Nth field of this name in $json.
field() {
    grep -o "\"$1\":[^,}]*" <<<"$json" | sed -n "$2s/.*://p"
}

# Prints an arithmetic expression in a printf format.
show() {
    awk "BEGIN { printf \"$1\", $2 }"
}

fail() {
    echo "error: $1" >&2
    status=1
}

# Half points, by row and column, and by row.
points=() totals=()
count=${#engines[@]}
for ((row = 0; row < count; row++)); do
    for ((column = 0; column < row; column++)); do
        match "${engines[row]}" "${engines[column]}" --alternate --no-grade
        points[row * count + column]=$((2 * wins + draws))
        points[column * count + row]=$((2 * losses + draws))
        totals[row]=$((${totals[row]:-0} + 2 * wins + draws))
        totals[column]=$((${totals[column]:-0} + 2 * losses + draws))
    done
done

echo "The row's share of the points against the column, in $games games with each side first in turn:"
echo
echo "| |$(printf " \`%s\` |" "${engines[@]}") All |"
echo "|---|$(printf -- '--:|%.0s' "${engines[@]}")--:|"
for ((row = 0; row < count; row++)); do
    line="| \`${engines[row]}\` |"
    for ((column = 0; column < count; column++)); do
        ((row == column)) || line+=$(show ' %.0f%%' "50 * ${points[row * count + column]} / $games")
        line+=" |"
    done
    echo "$line $(show '%.1f%%' "50 * ${totals[row]} / $games / ($count - 1)") |"
    if [[ ${engines[row]} == perfect* && ${engines[row - 1]} == perfect* ]] && ((totals[row] <= totals[row - 1])); then
        fail "${engines[row]} is no stronger than ${engines[row - 1]}"
    fi
done

echo
echo "\`perfect\` moving first:"
echo
echo "| Opponent | Wins | Draws | Losses | Time a move for \`perfect\` | The opponent's best moves |"
echo "|---|--:|--:|--:|--:|--:|"
for engine in "${engines[@]:0:count-1}"; do
    match perfect "$engine"
    time=$(show '%.1f ms' "1000 * $(field seconds_per_move 1)")
    best=$(field best_share 2)
    [[ $best == [0-9]* ]] && best=$(show '%.0f%%' "100 * $best") || best=-
    echo "| \`$engine\` | $wins | $draws | $losses | $time | $best |"
    ((wins == games)) || fail "perfect won only $wins of $games games against $engine"
done

echo
echo "\`montecarlo\` at 50 ms against \`greedy\`, with each side first in turn:"
echo
echo "| Wins | Draws | Losses | Playouts a second on one core |"
echo "|--:|--:|--:|--:|"
# The speed is taken from a short match of its own, in which no other game competes for the core.
games=30 match montecarlo greedy --alternate --no-grade --threads 1
speed=$(show '%.0f thousand' "$(field playouts_per_second 1) / 1000")
match montecarlo greedy --alternate --no-grade
echo "| $wins | $draws | $losses | $speed |"
((100 * wins >= 95 * games)) || fail "montecarlo won only $wins of $games games against greedy"

exit $status
