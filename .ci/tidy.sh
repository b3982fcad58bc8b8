#!/usr/bin/env bash
# usage: tidy.sh FILE...   Runs clang-tidy on files of one folder, and on the headers that they include.
#
# Most of its time goes on the headers that the files share, so it reads them joined into one. If their names clash
# there, it reads them one by one.
set -euo pipefail

flags=(-std=c++17 -Iinclude -Itests -Ibench "-I$(dirname "$1")" -isystem /usr/include/eigen3 -idirafter "$CUDA_HEADERS"
  -isystem "$(mpicxx --showme:incdirs | cut -d ' ' -f 1)" -DOMPI_SKIP_MPICXX -fno-caret-diagnostics)
# These files instantiate every kernel for every instruction set. For the others, the scalar lane is enough.
[[ $1 == tests/pinned/* || $1 == */batch_calls.cpp ]] || flags+=(-DGAMMUT_PORTABLE)

tidy() { clang-tidy-14 --quiet --config-file=.clang-tidy "$1" -- "${flags[@]}"; }

# Each file's private names, and its main, get a namespace of their own.
join_files() {
  local file number=0
  for file; do
    number=$((number + 1))
    sed -E -e "s/^namespace \{$/inline namespace file_$number {/" -e '/^int main\(.*\{$/,/^\}$/ s/^\}$/}}/' \
      -e "s/^int main\(.*\{$/inline namespace file_$number { &/" "$file"
  done
}

# Turns each line number of the joined file back into a file and a line of it.
locate_findings() {
  awk -F : -v OFS=: '
    FILENAME != "-" { place[NR] = FILENAME ":" FNR; next }
    $1 ~ /joined\.cpp$/ { $0 = place[$2] substr($0, length($1 $2) + 2) }
    { print }' "$@" -
}

if (($# > 1)); then
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  join_files "$@" >"$scratch/joined.cpp"
  if tidy "$scratch/joined.cpp" >"$scratch/log" 2>&1; then exit 0; fi
  if ! clash=$(grep -m 1 -o 'error:.*clang-diagnostic-error.*' "$scratch/log"); then
    locate_findings "$@" <"$scratch/log"
    exit 1
  fi
  echo "$(dirname "$1"): the files do not compile as one, so this will take longer; $clash"
fi

status=0
for file; do tidy "$file" || status=1; done
exit "$status"
