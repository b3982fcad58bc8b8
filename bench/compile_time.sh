#!/usr/bin/env bash
# Prints how long a user's file takes to compile: the fastest of five runs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export LC_ALL=C

compiler=${CXX:-c++}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# report LABEL SOURCE
report() {
  local TIMEFORMAT=%2R
  echo "$2" >"$scratch/file.cpp"
  for _ in 1 2 3 4 5; do
    { time "$compiler" -std=c++17 -O2 -Iinclude -c "$scratch/file.cpp" -o "$scratch/file.o" 2>&3; } 3>&2 2>>"$scratch/times"
  done
  printf '| %-46s | %7s |\n' "$1" "$(sort -n "$scratch/times" | sed -n 1p)"
  rm "$scratch/times"
}

printf '\nCompile time at -O2, with %s.\n\n' "$("$compiler" --version | sed -n 1p)"
printf '| %-46s | seconds |\n| %s | ------: |\n' file ----------------------------------------------
for type in float double; do
  report "gammut/lgamma.hpp and one array call on $type" "#include <gammut/lgamma.hpp>
#include <vector>
void call(const std::vector<$type>& x, std::vector<$type>& y) { gammut::lgamma(x, y); }"
done
report "gammut/gammut.hpp alone" "#include <gammut/gammut.hpp>"
