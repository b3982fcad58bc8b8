# shellcheck shell=bash
# Installs what a ./dev command lacks, saying so first: Debian's packages where apt can be used, and otherwise
# conda-forge's, under .cache/. GAMMUT_INSTALLER=apt|conda|none overrides the choice.

cache=$PWD/.cache
conda_prefix=$cache/conda
venv=$cache/venv

# A requirement is a command or, if it has a slash or ends in .h, a header.
# Each maps to its Debian and its conda-forge package; "-" marks one that only Debian 12 supplies.
declare -A packages=(
  [c++]="g++ gxx"
  [cmake]="cmake cmake"
  [ccache]="ccache ccache"
  [make]="make make"
  [xsimd/xsimd.hpp]="libxsimd-dev xsimd"
  [doctest/doctest.h]="doctest-dev doctest"
  [boost/version.hpp]="libboost-dev libboost-headers"
  [eigen3/Eigen/Core]="libeigen3-dev eigen"
  [ceres/jet.h]="libceres-dev ceres-solver"
  [benchmark/benchmark.h]="libbenchmark-dev benchmark"
  [sleef.h]="libsleef-dev sleef"
  [python-venv]="python3-venv python"
  [mpicxx]="libopenmpi-dev openmpi"
  [mpirun]="openmpi-bin openmpi"
  [pkg-config]="pkg-config pkg-config"
  [git]="git git"
  [shellcheck]="shellcheck shellcheck"
  [clang-format-14]="clang-format-14 -"
  [clang-tidy-14]="clang-tidy-14 -"
  [g++]="g++ -"
  [g++-11]="g++-11 -"
  [g++-12]="g++-12 -"
  [clang++]="clang -"
  [aarch64-linux-gnu-g++]="g++-aarch64-linux-gnu -"
  [s390x-linux-gnu-g++]="g++-s390x-linux-gnu -"
  [i686-linux-gnu-g++]="g++-i686-linux-gnu -"
  [qemu-x86_64]="qemu-user -"
  [wine]="wine -"
)

die() {
  echo "dev: $*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

is_present() {
  case $1 in
    c++) have "${CXX:-c++}" ;;
    python-venv) python3 -c 'import ensurepip, venv' 2>/dev/null ;;
    */* | *.h) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | "${CXX:-c++}" -E -x c++ - &>/dev/null ;;
    *) have "$1" ;;
  esac
}

conda_tool() { command -v micromamba || command -v mamba || command -v conda; }

conda_is_usable() { [[ ${GAMMUT_INSTALLER:-} != none ]] && conda_tool >/dev/null; }

# sudo counts if it needs no password, or can ask for one.
apt_is_usable() {
  have apt-get || return 1
  ((EUID == 0)) || { have sudo && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }; }
}

choose_installer() {
  if [[ -n ${GAMMUT_INSTALLER:-} ]]; then
    echo "$GAMMUT_INSTALLER"
  elif apt_is_usable; then
    echo apt
  elif conda_tool >/dev/null; then
    echo conda
  else
    echo none
  fi
}

apt_install() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  echo "dev: installing with apt-get: $*"
  "${apt[@]}" update
  "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

# conda_install PREFIX PACKAGE...
conda_install() {
  local prefix=$1 verb=create
  shift
  [[ ! -d $prefix/conda-meta ]] || verb=install
  echo "dev: installing from conda-forge into ${prefix#"$PWD"/}: $*"
  "$(conda_tool)" "$verb" --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

use_conda_prefix() {
  [[ -d $conda_prefix && $PATH != "$conda_prefix"/* ]] || return 0
  export PATH=$conda_prefix/bin:$PATH
  export CMAKE_PREFIX_PATH=$conda_prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  export CPLUS_INCLUDE_PATH=$conda_prefix/include${CPLUS_INCLUDE_PATH:+:$CPLUS_INCLUDE_PATH}
}

install_missing() {
  local requirement debian=() conda=()
  for requirement; do
    is_present "$requirement" && continue
    debian+=("${packages[$requirement]% *}")
    conda+=("${packages[$requirement]#* }")
  done
  ((${#debian[@]})) || return 0

  echo "dev: missing: ${debian[*]}"
  case $(choose_installer) in
    apt) apt_install "${debian[@]}" ;;
    conda)
      [[ " ${conda[*]} " != *" - "* ]] || die "this command needs Debian 12's packages; install those above"
      conda_tool >/dev/null || die "found no micromamba, mamba or conda"
      # conda-forge's Google Benchmark needs a newer C++ library than the system's compiler may link.
      [[ " ${conda[*]} " != *" benchmark "* ]] || conda+=(gxx)
      conda_install "$conda_prefix" "${conda[@]}"
      use_conda_prefix
      ;;
    *) die "cannot install here; install the Debian packages above, or their like, and run this again" ;;
  esac
  hash -r
}

# need REQUIREMENT...
need() {
  use_conda_prefix
  install_missing "$@"
  # A compiler from conda-forge does not see the system's headers, so installing it can leave more missing.
  if [[ -x $conda_prefix/bin/c++ ]]; then install_missing "$@"; fi
}

# The pinned matplotlib, mpmath, mypy, ruff and SciPy, in a virtual environment that goes first on PATH.
need_python_tools() {
  if ! cmp -s .ci/requirements.txt "$venv/requirements.txt"; then
    [[ ${GAMMUT_INSTALLER:-} != none ]] || return 0
    need python-venv
    echo "dev: installing with pip into ${venv#"$PWD"/}: $(paste -sd ' ' .ci/requirements.txt)"
    python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --requirement .ci/requirements.txt
    cp .ci/requirements.txt "$venv/requirements.txt"
  fi
  export PATH=$venv/bin:$PATH
}

# An installed Conan, or else one in a virtual environment of its own.
need_conan() {
  export PATH=$PATH:$cache/conan/bin
  if have conan; then return 0; fi
  [[ ${GAMMUT_INSTALLER:-} != none ]] || die "cannot install here; install Conan 2, and run this again"
  need python-venv
  echo "dev: installing with pip into .cache/conan: conan"
  python3 -m venv --clear "$cache/conan"
  "$cache/conan/bin/pip" install --quiet --disable-pip-version-check 'conan>=2,<3'
}

# Sets XSIMD_14_PREFIX. Debian has only 8.1, so without conda-forge that check is skipped; CI may not skip it.
need_xsimd_14() {
  local prefix=${XSIMD_14_PREFIX:-$cache/xsimd-14}
  if [[ ! -d $prefix/include/xsimd ]]; then
    if ! conda_is_usable; then
      [[ -z ${CI:-} ]] || die "CI needs micromamba, mamba or conda, or xsimd 14 in XSIMD_14_PREFIX"
      return 0
    fi
    conda_install "$prefix" --no-deps xsimd=14
  fi
  export XSIMD_14_PREFIX=$prefix
}

# need_conda_compiler PACKAGE: conda-forge's newest, in .cache/PACKAGE. Without conda-forge, its checks are skipped.
need_conda_compiler() {
  if [[ ! -d $cache/$1/bin ]] && conda_is_usable; then conda_install "$cache/$1" "$1"; fi
}

# nvcc and NVRTC 12.1, in .cache/cuda-12.1. clang's CUDA mode includes a header of cuRAND's.
need_cuda_12_1() {
  if [[ ! -d $cache/cuda-12.1/bin ]] && conda_is_usable; then
    conda_install "$cache/cuda-12.1" cuda-version=12.1 cuda-{nvcc-impl,cudart-dev,cccl,nvrtc} libcurand-dev
  fi
}
