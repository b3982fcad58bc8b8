# shellcheck shell=bash
# The portability checks that need a toolchain which CI does not install. They use the helpers in checks.sh.
# shellcheck disable=SC2154  # `run` sets out, and checks.sh the rest.

declare -A conda_compilers=(
  [gcc]=.cache/gxx_impl_linux-64/bin/x86_64-conda-linux-gnu-g++
  [llvm]=.cache/clangxx/bin/clang++
  [mingw]=.cache/gxx_impl_win-64/bin/x86_64-w64-mingw32-g++
)

# use_conda_compiler NAME: sets cxx. It does not see the system's headers, so it gets xsimd 14.
use_conda_compiler() {
  cxx=$PWD/${conda_compilers[$1]}
  [[ -x $cxx ]] || skip "needs micromamba, mamba or conda"
  use_xsimd 14
  note "version $("$cxx" -dumpversion)"
}

check_newest() {
  local flags=(-O2 -ffp-contract=fast)
  use_conda_compiler "$1"
  "$cxx" "${common[@]}" -std=c++23 -Wshadow -fsyntax-only -x c++ - <<<'#include <gammut/gammut.hpp>'
  compile_cases haswell "$cxx" -std=c++23 -Wshadow
  [[ $(host_isa) == avx512 ]] || flags+=(-DGAMMUT_DETAIL_SKIP_AVX512)
  build_hashes "$cxx" "${flags[@]}"
  on_every_host_isa
  on_cpu Nehalem sse2 "$out/hashes" # conda-forge's C library refuses anything older
}

check_mdspan() {
  use_conda_compiler "$1"
  "$cxx" "${common[@]}" -std=c++23 -DGAMMUT_PORTABLE "$here/mdspan.cxx" -o "$out/mdspan"
  "$out/mdspan"
}

# The one use that C++20 modules allow: calls in functions that are neither inline nor templates.
check_modules() {
  use_conda_compiler "$1"
  local compile=("$cxx" "${common[@]}" -std=c++20 -O2) sources=$here/module
  if [[ $1 == gcc ]]; then
    echo "statistics $out/statistics.gcm" >"$out/mapper"
    compile+=(-fmodules "-fmodule-mapper=$out/mapper")
    "${compile[@]}" -c -x c++ "$sources/statistics.cppm" -o "$out/statistics.o"
  else
    "${compile[@]}" -c "-fmodule-output=$out/statistics.pcm" "$sources/statistics.cppm" -o "$out/statistics.o"
    compile+=("-fprebuilt-module-path=$out")
  fi
  "${compile[@]}" "$sources/main.cxx" "$out/statistics.o" -o "$out/importer"
  "$out/importer"
}

# s390x is big-endian, and fuses multiply-adds. Both get the portable lane.
check_cross() {
  local flags=(-O1 -fexpensive-optimizations -static) emulator=qemu-$1
  if [[ $1 == i686 ]]; then flags+=(-msse2 -mfpmath=sse) emulator=qemu-i386; fi
  build_hashes "$1-linux-gnu-g++" "${flags[@]}"
  expect_line "isa: scalar" "$emulator" "$out/hashes"
}

check_x87() {
  local gcc=i686-linux-gnu-g++ clang="clang++ --target=i686-linux-gnu" command words
  local source=(-std=c++17 -Iinclude -fsyntax-only -x c++ include/gammut/lgamma.hpp -w)
  for command in "$gcc" "$gcc -msse -mfpmath=sse" "$gcc -msse2" "$gcc -msse2 -mfpmath=both" "$clang -march=i686" \
    "$clang -march=pentium3" {g++,clang++}" -mno-sse2" "g++ -mfpmath="{387,both}; do
    read -ra words <<<"$command"
    if "${words[@]}" "${source[@]}" 2>"$out/messages"; then fail "$command was accepted"; fi
    grep -q 'error.*gammut.*-msse2 -mfpmath=sse' "$out/messages" || fail "$command must be told which flags to use"
  done
  for command in {"$gcc","$clang"}" -msse2 -mfpmath=sse"{," -ffast-math"} "g++ -march=sapphirerapids"; do
    read -ra words <<<"$command"
    "${words[@]}" "${source[@]}" || fail "$command was refused"
  done
}

# A Windows of this check's own, which downloads nothing, adds no menu entry, and opens no debugger on a crash.
use_wine() {
  export WINEPREFIX=$out/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d'
  trap 'wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
}

on_wine() { wine "$@" | tr -d '\r'; }

# conda-forge's MinGW is patched for GCC bug 54412, and -malign-vector-insn undoes the patch. The bug shows most at -O0.
# Whether a misaligned slot faults depends on where the stack starts, so the instructions are read too.
check_mingw() {
  use_conda_compiler mingw
  use_wine
  local compile=("$cxx" "${common[@]}" -O0 -malign-vector-insn) isa=sse2 forbidden='%[yz]mm'
  local wide=(-DGAMMUT_MINGW_AVX '-Wa,-muse-unaligned-vector-move')
  if [[ $1 == avx ]]; then
    # Only one of these two files has the wide lanes, and the other one makes the program's choice.
    "${compile[@]}" "${wide[@]}" -c "$here/two_files/second_file.cpp" -o "$out/wide.o"
    "${compile[@]}" -static "$here/two_files/main.cpp" "$out/wide.o" -o "$out/two_files.exe"
    expect_line "isa: sse2" on_wine "$out/two_files.exe"
    compile+=("${wide[@]}") isa=$(host_isa) forbidden='vmov(ap[sd]|dqa|nt).*%[yz]mm'
  else
    "${compile[@]}" -include windows.h -fsyntax-only "$here/one_call.cpp"
    compile_cases batch "$cxx" -malign-vector-insn -mavx2 -mfma
  fi
  compile_hashes "${compile[@]}"
  "$cxx" -static "${objects[@]}" -o "$out/hashes.exe"
  expect_line "isa: $isa" on_wine "$out/hashes.exe"
  GAMMUT_ISA=scalar expect_line "isa: scalar" on_wine "$out/hashes.exe"
  "${cxx%g++}objdump" --disassemble --no-show-raw-insn "$out/hashes.exe" >"$out/instructions"
  if grep -E -m 10 "$forbidden" "$out/instructions"; then fail "these instructions may fault"; fi
  rm "$out/instructions"
}

# check_cuda COMPILER: with CUDA 12.1, it gives no warning, and its PTX passes the audit. sm_52 is the oldest target.
check_cuda() {
  local toolkit=$PWD/.cache/cuda-12.1 drivers=$here/each_gpu_driver.cu
  [[ -x $toolkit/bin/nvcc ]] || skip "needs micromamba, mamba or conda"
  "cuda_$1"
  python3 -B tests/cuda/audit_ptx.py "$out"/*.ptx
}

cuda_nvcc() {
  local source nvcc=("$toolkit/bin/nvcc" -ccbin g++-12 -std=c++17 -Iinclude -Itests --Werror=all-warnings
    '-Xcompiler=-Wall,-Wextra,-Werror')
  "${nvcc[@]}" -DREAL=float -arch=sm_52 -c "$drivers" -o "$out/float.o" --keep --keep-dir "$out"
  "${nvcc[@]}" -DREAL=double -DAS_CUDA_11_1 -arch=sm_90 -ptx "$drivers" -o "$out/double.ptx"
  for source in "$here/each_scalar_call.cu" tests/cuda/*.cu examples/*.cu; do
    [[ $source == */wrong_arguments.cu || $source == */nvrtc_kernels.cu ]] ||
      "${nvcc[@]}" -arch=compute_75 -Xcicc=-O0 -cuda "$source" -o "$out/unused.ii"
  done
}

cuda_clang() {
  use_conda_compiler llvm
  local clang=("$cxx" "${common[@]}" -O2 "--cuda-path=$toolkit/targets/x86_64-linux")
  "${clang[@]}" -DREAL=float --cuda-gpu-arch=sm_52 --cuda-device-only -S "$drivers" -o "$out/float.ptx"
  "${clang[@]}" -DREAL=double --cuda-gpu-arch=sm_90 --cuda-device-only -S "$drivers" -o "$out/double.ptx"
  "${clang[@]}" -DREAL=float --cuda-gpu-arch=sm_52 --cuda-host-only -c "$drivers" -o "$out/host.o"
  "${clang[@]}" --cuda-gpu-arch=sm_52 -fsyntax-only "$here/each_scalar_call.cu"
  "$toolkit/bin/ptxas" -arch=sm_52 "$out/float.ptx" -o "$out/float.cubin"
}

# It takes about two minutes of CPU time. The limit turns an endless loop in the optimiser into a failure.
cuda_nvrtc() {
  ulimit -t 900
  python3 -B tests/cuda/nvrtc.py "$toolkit/lib/libnvrtc.so.12" tests/cuda/nvrtc_kernels.cu "$out/calls.ptx" -std=c++17 \
    -default-device -ftz=true -arch=compute_52 -Iinclude -Itests
}
