# shellcheck shell=bash
# The portability checks. `run` gives each its own process, with errexit on and an empty directory in $out.
# shellcheck disable=SC2034,SC2154  # `run` reads checks, and sets out and skipped_status.

here=tests/portability
warnings=(-Wall -Wextra -Wpedantic -Werror)
common=(-std=c++17 -Iinclude -Itests "${warnings[@]}")
# GAMMUT_TEST_ONLY names one case or family, and leaves out the others.
shopt -s nullglob
only=${GAMMUT_TEST_ONLY:-*}
# shellcheck disable=SC2206  # a pattern
cases=(tests/functions/$only.cp[p]) family_pins=(tests/families/$only/pins.cp[p])
shopt -u nullglob

# What CI runs. Longest first, so that the cores finish together.
brief_checks=(
  "x86_models -O0"
  "fast_math g++-11 -O1"
  "fast_math clang++ -O1"
  "aarch64 -O1"
  "avx512_emulated"
  "public_headers"
  "portable"
  "batches 8 sse2"
  "batches 14 avx2"
  "unsupported_types g++"
  "tested_binary"
  "autodiff_refusals g++"
  "crowded_scope"
  "dispatch 14"
  "no_exceptions"
  "isa_variable"
  "openmp_2"
)

# What `./dev check` runs on one function: the back ends that its own build lacks.
one_function_checks=("x86_models -O0" "aarch64 -O1" "fast_math clang++ -O1" "portable" "avx512_emulated")

# Further combinations of the same compilers, flags and versions, and the checks in toolchains.sh.
checks=(
  "x86_models -O2"
  "cuda nvcc"
  "cuda clang"
  "cuda nvrtc"
  "newest gcc"
  "newest llvm"
  "fast_math g++-11 -O2"
  "fast_math clang++ -O2"
  "aarch64 -O2"
  "clang"
  "mingw sse2"
  "mingw avx"
  "cross s390x"
  "cross i686"
  "headers_alone g++-11"
  "headers_alone g++-12"
  "headers_alone clang++"
  "autodiff_refusals clang++"
  "batches 8 avx2"
  "batches 14 sse2"
  "unsupported_types clang++"
  "mdspan gcc"
  "modules gcc"
  "modules llvm"
  "x87"
  "${brief_checks[@]}"
)

fail() {
  echo "$*" >&2
  exit 1
}

# Adds a remark to the check's line in the summary.
note() { echo "$*" >>"$out/note"; }

skip() {
  note "$*"
  exit "$skipped_status"
}

# expect_line LINE COMMAND...: the command succeeds and prints this line.
expect_line() {
  local line=$1
  shift
  echo "+ $*"
  "$@" | tee "$out/stdout"
  grep -qxF -- "$line" "$out/stdout" || fail "expected the line '$line'"
}

host_has() {
  local flag
  for flag; do grep -qw -- "$flag" /proc/cpuinfo || return 1; done
}

host_isa() {
  if host_has avx512f avx512dq avx512vl; then
    echo avx512
  elif host_has avx2 fma; then
    echo avx2
  else
    echo sse2
  fi
}

# add_object SOURCE COMPILER FLAG...: adds its object to the array `objects`. ccache keeps it for the next run.
add_object() {
  local heap=()
  [[ $2 == *clang++ ]] || heap=(--param=ggc-min-heapsize=524288) # as in cmake/development.cmake
  objects+=("$out/${1//\//_}.o")
  ccache "$2" "${common[@]}" "${heap[@]}" "${@:3}" -c "$1" -o "${objects[-1]}"
}

# compile_hashes COMPILER FLAG...: every pin, with the library in its headers alone. Cases share most of their headers
# and kernels, so a file holds several. One file for all would be compiled again after any change.
compile_hashes() {
  local source first per_file=12 batches=()
  objects=()
  for ((first = 0; first < ${#cases[@]}; first += per_file)); do
    batches+=("${out#"$PWD"/}/cases_from_$first.cpp")
    printf '#include "%s"\n' "${cases[@]:first:per_file}" | sed 's|tests/||' >"${batches[-1]}"
  done
  for source in tests/runners/pins.cpp "${batches[@]}" "${family_pins[@]}"; do
    add_object "$source" "$@" '-DGAMMUT_TEST_ROLE="roles/calls.hpp"'
  done
}

# build_hashes COMPILER FLAG...
build_hashes() {
  compile_hashes "$@"
  "$@" -w "${objects[@]}" -o "$out/hashes"
}

# compile_cases ROLE COMPILER FLAG...: all the cases, as one file.
compile_cases() {
  printf '#include "%s"\n' case.hpp "${cases[@]#tests/}" >"$out/cases.cpp"
  add_object "${out#"$PWD"/}/cases.cpp" "${@:2}" "-DGAMMUT_TEST_ROLE=\"portability/$1_role.hpp\""
}

# on_cpu MODEL ISA PROGRAM. check=off silences qemu's list of the model's features that it cannot emulate.
on_cpu() { expect_line "isa: $2" qemu-x86_64 -cpu "$1,check=off" "$3"; }

on_every_host_isa() {
  local isa best
  best=$(host_isa)
  expect_line "isa: $best" "$out/hashes"
  for isa in scalar sse2 avx2; do
    [[ $isa != "$best" ]] || break
    expect_line "isa: $isa" env GAMMUT_ISA="$isa" "$out/hashes"
  done
  if [[ $best == avx512 ]]; then note "real AVX-512 ran"; else note "no AVX-512 on this host"; fi
}

on_every_cpu() {
  on_cpu qemu64 sse2 "$1"
  on_cpu Nehalem sse2 "$1"
  on_cpu SandyBridge sse2 "$1"
  on_cpu Haswell avx2 "$1"
  on_cpu Haswell,-xsave sse2 "$1"
  on_cpu Haswell,-fma sse2 "$1"
}

check_tested_binary() {
  local program=build/default/tests/gammut_pinned_hashes
  [[ -x $program ]] || skip "./dev test has not built it"
  cmake --build build/default --target gammut_pinned_hashes
  on_every_cpu "$program"
}

check_x86_models() {
  local level=$1 source
  compile_hashes g++ "$level"
  g++ -r "${objects[@]}" -o "$out/hashes.o"
  objects=()
  compile_cases haswell g++ "$level" -march=haswell
  if [[ -z ${cases[0]:-} || $only == '*' ]]; then
    for source in "$here"/haswell_*.cpp; do add_object "$source" g++ "$level" -march=haswell; done
  fi
  g++ -r "${objects[@]}" -o "$out/haswell.o"
  g++ "$out/haswell.o" "$out/hashes.o" -o "$out/hashes"
  on_every_host_isa
  on_every_cpu "$out/hashes"
  # A run finds only the merged functions that it reaches, so also look for any that could be merged.
  nm --demangle "$out/haswell.o" >"$out/symbols"
  if grep ' W .*gammut::' "$out/symbols"; then fail "the linker may merge these functions"; fi
  # Linkage does not depend on -march, so the same holds for all that the hashes call. They also use containers of
  # gammut's types, which the mangled prefix leaves out, and gammut::testing, which is ordinary C++ that only tests use.
  nm "$out/hashes.o" | grep -v 6gammut7testing >"$out/symbols"
  if grep -E ' W _ZZ?NK?6gammut' "$out/symbols" | c++filt | grep .; then fail "the linker may merge these too"; fi
}

check_avx512_emulated() {
  build_hashes g++ -O0 -DGAMMUT_DETAIL_EMULATE_AVX512 -Wno-psabi
  expect_line "isa: avx512" "$out/hashes"
  note "64-byte lanes compiled for SSE2"
}

# g++ fuses multiply-adds and inserts vzeroupper only with -fexpensive-optimizations, which -O2 implies.
check_aarch64() {
  build_hashes aarch64-linux-gnu-g++ "$1" -fexpensive-optimizations -static
  expect_line "isa: neon" qemu-aarch64 "$out/hashes"
  expect_line "isa: scalar" env GAMMUT_ISA=scalar qemu-aarch64 "$out/hashes"
}

check_clang() {
  build_hashes clang++ -O2 -ffp-contract=fast
  on_every_host_isa
  on_cpu qemu64 sse2 "$out/hashes"
}

check_fast_math() {
  local flags=("$2" -ffast-math)
  [[ $1 == clang++ ]] || flags+=(-fexpensive-optimizations)
  [[ $2 == -O2 || $(host_isa) == avx512 ]] || flags+=(-DGAMMUT_DETAIL_SKIP_AVX512)
  build_hashes "$1" "${flags[@]}"
  on_every_host_isa
  on_cpu qemu64 sse2 "$out/hashes"
}

check_portable() {
  build_hashes g++ -O1 -fexpensive-optimizations -march=native -DGAMMUT_PORTABLE
  expect_line "isa: scalar" "$out/hashes"
}

# compile_alone COMPILER STANDARD HEADER
compile_alone() {
  "$1" -std="$2" -Iinclude -isystem /usr/include/eigen3 "${warnings[@]}" -Wshadow -fsyntax-only -x c++ - \
    <<<"#include <${3#include/}>" || fail "$3 does not compile alone as $2 under $1"
}

# cuda.hpp needs nvcc, and tests/cuda/two_files.cuh includes it first.
host_headers() { find include/gammut "$@" -name '*.hpp' ! -name cuda.hpp | sort; }

check_headers_alone() {
  local header
  for header in $(host_headers); do
    compile_alone "$1" c++17 "$header"
    compile_alone "$1" c++20 "$header"
  done
  note "$(host_headers | wc -l) headers, as C++17 and C++20"
}

# gammut.hpp shows all the code to every dialect. The other headers take the dialects in turn.
check_public_headers() {
  local dialects=({g++-11,g++-12,clang++}" "{c++17,c++20}) dialect header turn=0
  for dialect in "${dialects[@]}"; do compile_alone "${dialect% *}" "${dialect#* }" include/gammut/gammut.hpp; done
  for header in $(host_headers ! -path '*/detail/*' ! -name gammut.hpp); do
    dialect=${dialects[turn++ % ${#dialects[@]}]}
    compile_alone "${dialect% *}" "${dialect#* }" "$header"
  done
  g++ -std=c++17 -Iinclude -M include/gammut/reference.hpp include/gammut/testing.hpp >"$out/includes"
  if grep -E 'gammut/detail/|xsimd' "$out/includes"; then fail "the tools for tests share code with the library"; fi
  g++ -std=c++17 -Iinclude -M include/gammut/gammut.hpp include/gammut/testing.hpp >"$out/includes"
  if grep boost/ "$out/includes"; then fail "only reference.hpp may need Boost"; fi
  note "$((turn + 1)) headers"
}

# use_xsimd MAJOR_VERSION: version 8 is the system's.
use_xsimd() {
  [[ $1 == 14 ]] || return 0
  [[ -d ${XSIMD_14_PREFIX:-}/include/xsimd ]] || skip "XSIMD_14_PREFIX does not name an installation of xsimd 14"
  common+=(-isystem "$XSIMD_14_PREFIX/include")
}

# check_batches XSIMD_MAJOR_VERSION ISA
check_batches() {
  local version=$1 flags=(-O1) bytes=16 cpu=qemu64
  use_xsimd "$version"
  if [[ $2 == avx2 ]]; then flags+=(-mavx2 -mfma) bytes=32 cpu=Haswell; fi
  compile_cases batch g++ "${flags[@]}"
  g++ "${objects[@]}" -o "$out/batches"
  expect_line "xsimd $version, $bytes-byte batches" qemu-x86_64 -cpu "$cpu,check=off" "$out/batches"
}

check_dispatch() {
  use_xsimd "$1"
  g++ "${common[@]}" -O1 "$here"/two_files/*.cpp -o "$out/two_files"
  expect_line "isa: $(host_isa)" "$out/two_files"
  on_every_cpu "$out/two_files"
}

check_unsupported_types() {
  local compile=("$1" -std=c++17 -Iinclude -fsyntax-only "$here/one_call.cpp") call
  "${compile[@]}"
  for call in 'lgamma(1.5L)' 'lgamma("1.5")' 'digamma(std::string())' 'lbeta_grad(1.5, 2.5L)' 'lgamma(wide, wide)' \
    'dirichlet_kl(wide, wide)' 'sum(wide)' 'softmax(wide, wide)'; do
    if "${compile[@]}" "-DCALL=gammut::$call" 2>"$out/messages"; then fail "$call compiled"; fi
    echo "+ $call"
    grep 'error:' "$out/messages" | tee "$out/errors"
    [[ $(wc -l <"$out/errors") == 1 ]] || fail "$call must give exactly one error"
    grep -qE 'static.assert.*gammut.*float.*double' "$out/errors" || fail "$call must fail an assertion naming the types"
  done
  if "${compile[@]}" '-DCALL=gammut::lgamma(strided, three)' 2>"$out/messages"; then fail "strides were ignored"; fi
  grep -q 'static.assert.*gammut.*strides' "$out/messages" || fail "an array with strides must fail an assertion"
}

# One compilation makes all the calls. Compilers differ in the order of the errors, so those with each message are counted.
check_autodiff_refusals() {
  local source=$here/autodiff_refusals.cpp count words
  if "$1" "${common[@]}" -DGAMMUT_TEST_REFUSED -fsyntax-only "$source" 2>"$out/messages"; then fail "it compiled"; fi
  grep 'error:' "$out/messages" | tee "$out/errors"
  sed -n 's|.*// refused: ||p' "$source" >"$out/wanted"
  [[ $(wc -l <"$out/errors") == $(wc -l <"$out/wanted") ]] || fail "each call must give exactly one error"
  while read -r count words; do
    [[ $(grep -c "static.assert.*gammut: .*$words" "$out/errors") == "$count" ]] || fail "$count must say '$words'"
  done < <(sort "$out/wanted" | uniq -c)
}

check_crowded_scope() {
  g++ -std=gnu++17 -mavx2 -Iinclude -fsyntax-only "$here/crowded_scope.cpp"
  clang++ -std=gnu++17 -mavx -Iinclude "${warnings[@]}" -Wconversion -fsyntax-only "$here/crowded_scope.cpp"
}

check_no_exceptions() {
  local status=0
  g++ "${common[@]}" -fno-exceptions '-DCALL=gammut::lgamma(three, five)' "$here/one_call.cpp" -o "$out/bad_call"
  ulimit -c 0
  "$out/bad_call" 2>"$out/stderr" || status=$?
  cat "$out/stderr"
  [[ $status == $((128 + $(kill -l ABRT))) ]] || fail "expected an abort, but the exit status was $status"
  grep 'lgamma' "$out/stderr" | grep -w 3 | grep -qw 5 || fail "the message must name the function and both sizes"
}

check_isa_variable() {
  g++ "${common[@]}" "$here"/two_files/*.cpp -o "$out/two_files"
  expect_line "isa: sse2" env GAMMUT_ISA=sse2 "$out/two_files" 2>"$out/stderr"
  [[ ! -s $out/stderr ]] || fail "a known GAMMUT_ISA must not warn"
  expect_line "isa: $(host_isa)" env GAMMUT_ISA=avx3 "$out/two_files" 2>"$out/stderr"
  cat "$out/stderr"
  [[ $(wc -l <"$out/stderr") == 1 ]] || fail "expected exactly one warning"
  grep -q 'scalar.*sse2.*avx2.*avx512.*neon' "$out/stderr" || fail "the warning must list the choices"
}

# As with MSVC's default runtime. libgomp marks each function with the version of OpenMP that added it.
check_openmp_2() {
  g++ "${common[@]}" -fopenmp -U_OPENMP -D_OPENMP=200203 "$here/openmp_2.cpp" -o "$out/threads"
  nm --dynamic "$out/threads" | grep '@OMP_' | tee "$out/symbols"
  if grep -v '@OMP_[12]\.0$' "$out/symbols"; then fail "OpenMP 2.0 lacks these functions"; fi
  expect_line "parts: 3 outside a region, 1 inside" "$out/threads"
}
