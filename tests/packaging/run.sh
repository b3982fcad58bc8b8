#!/usr/bin/env bash
# Uses gammut as another project would, in a folder outside the source tree:  run.sh WAY
set -euo pipefail
source_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
cxx=${CXX:-c++}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$source_dir"/tests/packaging/{consumer,compiled_consumer,beside_xsimd,xsimd_stand_in} "$source_dir/examples/saxony_fit.cpp" .
cp saxony_fit.cpp consumer
cp "$source_dir/tests/packaging/own_scalar.cpp" .

fail() {
  echo "$*" >&2
  exit 1
}

# Unpacks CPack's archive into "a place", a name with a space that the build never saw.
unpack() {
  cmake -S "$source_dir" -B packing -DGAMMUT_BUILD_TESTS=OFF
  cpack --config packing/CPackConfig.cmake -B archive
  tar -xzf archive/gammut-*.tar.gz
  mv gammut-* "a place"
  rm -r packing archive
  if grep -rlF -e "$source_dir" -e "$work" "a place"; then fail "these files name a path of the build"; fi
}

# consume WAY CMAKE_OPTION...
consume() {
  local way=$1
  shift
  CXXFLAGS='' cmake -S consumer -B build -G "Unix Makefiles" -DWAY="$way" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
  cmake --build build
  build/saxony_fit

  [[ $(grep -c '"command"' build/compile_commands.json) == 1 ]] || fail "gammut's own programs reached the user's build"
  if grep -E '"command".* -[WOfmD]' build/compile_commands.json; then fail "gammut's flags reached the user's build"; fi
  if grep -iE '^(boost|doctest|eigen3|benchmark|mpi|openmp|cpack)_' build/CMakeCache.txt; then
    fail "gammut's development dependencies reached the user's build"
  fi
  [[ -z $(find build -name '*.o' -path '*gammut_compiled*') ]] || fail "gammut::compiled was built, though nothing links it"
  ctest --test-dir build --show-only | grep -qx 'Total Tests: 0' || fail "gammut's tests reached the user's build"
  cmake --install build --prefix installed
  [[ $(find installed -type f) == installed/bin/saxony_fit ]] || fail "gammut reached the user's installation"
}

way_find_package() {
  unpack
  consume find_package "-Dgammut_ROOT=$work/a place"
  grep -q "^gammut_DIR.*a place" build/CMakeCache.txt || fail "another gammut was found"
  "$cxx" -std=c++17 -I "a place/include" -idirafter "$XSIMD_INCLUDE_DIR" own_scalar.cpp -o own_scalar
  ./own_scalar
  if cmake -S compiled_consumer -B refused -DWAY=find_package "-Dgammut_ROOT=$work/a place" 2>messages; then
    fail "a package of headers passed for one with gammut::compiled"
  fi
  grep GAMMUT_INSTALL_COMPILED messages || fail "find_package must say how to get gammut::compiled"
}

way_fetch_content() {
  mkdir repository
  cp -r "$source_dir"/{CMakeLists.txt,LICENSE,CHANGELOG.md,bench,cmake,examples,include,src,tests,tools} repository
  git -C repository init --quiet --initial-branch=main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m copy
  consume FetchContent "-DGAMMUT_URL=file://$work/repository"
}

# As on a machine without xsimd. A local folder stands in for its download, so that no network is needed.
way_add_subdirectory() {
  mkdir -p xsimd/include
  ln -s "$XSIMD_INCLUDE_DIR/xsimd" xsimd/include/xsimd
  consume add_subdirectory "-DGAMMUT_SOURCE=$source_dir" -DCMAKE_DISABLE_FIND_PACKAGE_xsimd=ON \
    "-DFETCHCONTENT_SOURCE_DIR_XSIMD=$work/xsimd"
}

way_include_path() {
  "$cxx" -std=c++17 -I "$source_dir/include" -idirafter "$XSIMD_INCLUDE_DIR" saxony_fit.cpp -o saxony_fit
  ./saxony_fit
}

way_pkg_config() {
  local flags version
  unpack
  mv "a place" moved
  export PKG_CONFIG_PATH=$work/moved/share/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
  read -ra flags < <(pkg-config --cflags gammut)
  "$cxx" -std=c++17 "${flags[@]}" saxony_fit.cpp -o saxony_fit
  ./saxony_fit
  version=$("$cxx" "${flags[@]}" -E -P -include gammut/version.hpp -x c++ - \
    <<<'GAMMUT_VERSION_MAJOR . GAMMUT_VERSION_MINOR . GAMMUT_VERSION_PATCH' | tr -d ' \n')
  [[ $version == "$(pkg-config --modversion gammut)" ]] || fail "the macros say $version, but pkg-config does not"
  grep -qF "\"version\": \"$version\"" "$source_dir/ports/gammut/vcpkg.json" || fail "the vcpkg port is not at $version"
}

# xsimd_package VERSION: installs, in a folder of that name, the tested headers as if they were that version of xsimd.
xsimd_package() {
  cmake -S xsimd_stand_in -B "packing-$1" "-DVERSION=$1" "-DHEADERS=$XSIMD_INCLUDE_DIR"
  cmake --install "packing-$1" --prefix "$1"
}

# beside_xsimd STEPS VERSION CMAKE_OPTION...: after these steps, gammut must use the stand-in of that version.
# Only the packages that the options name can be found.
beside_xsimd() {
  echo "== $*"
  rm -rf build
  cmake -S beside_xsimd -B build "-DSTEPS=$1" "-DGAMMUT_SOURCE=$source_dir" \
    "-DHEADERS=$XSIMD_INCLUDE_DIR" -DVERSION=14.0 --no-warn-unused-cli "${@:3}"
  cmake --build build
  build/which_xsimd | grep -xF "$2" || fail "gammut did not use xsimd $2"
}

# A project with an xsimd of its own, whatever the order, and whatever gammut would have chosen alone.
way_own_xsimd() {
  local steps
  xsimd_package 9.0
  for steps in 'declare;fetch_gammut;fetch_xsimd' 'declare;fetch_xsimd;fetch_gammut' 'add_gammut;add_xsimd'; do
    beside_xsimd "$steps" 14.0 -DGAMMUT_DOWNLOAD=OFF
    beside_xsimd "$steps" 14.0 "-DCMAKE_PREFIX_PATH=$work/9.0"
    beside_xsimd "$steps" 14.0 "-DGAMMUT_XSIMD_INCLUDE_DIR=$XSIMD_INCLUDE_DIR"
  done
  # These let gammut fetch, and so reach the project's declaration.
  beside_xsimd 'declare;fetch_gammut;fetch_xsimd' 14.0 -DGAMMUT_INSTALL=ON
  beside_xsimd 'declare;fetch_gammut' 14.0
  beside_xsimd 'add_gammut;find_xsimd' 9.0 "-DCMAKE_PREFIX_PATH=$work/9.0"
  beside_xsimd 'find_xsimd;add_gammut' 9.0 "-DCMAKE_PREFIX_PATH=$work/9.0"
}

# An installed xsimd that is too old is passed over, and leaves no target behind.
way_old_xsimd() {
  local gammut="-Dgammut_ROOT=$work/a place" old="-DCMAKE_PREFIX_PATH=$work/8.0"
  cmake -S "$source_dir" -B packing -DGAMMUT_BUILD_TESTS=OFF "-DGAMMUT_XSIMD_INCLUDE_DIR=$XSIMD_INCLUDE_DIR"
  cmake --install packing --prefix "a place"
  xsimd_package 8.0
  xsimd_package 9.0
  beside_xsimd 'miss_gammut;miss_gammut;declare;fetch_gammut;fetch_xsimd' 14.0 "$gammut" "$old"
  beside_xsimd find_gammut 9.0 "$gammut" "$old;$work/9.0" -DCMAKE_REQUIRE_FIND_PACKAGE_xsimd=ON
  beside_xsimd find_gammut 9.0 "$gammut" "$old" "-Dxsimd_DIR=$work/9.0/share/cmake/xsimd"
  cmake build # still knows xsimd_DIR

  rm -r build
  if cmake -S beside_xsimd -B build -DSTEPS=find_gammut "$gammut" "$old" 2>messages; then fail "8.0 was accepted"; fi
  grep 'gammut needs xsimd 8.1' messages || fail "find_package must say what is missing"
  if cmake -S beside_xsimd -B build -DSTEPS=add_gammut "-DGAMMUT_SOURCE=$source_dir" -DGAMMUT_DOWNLOAD=OFF 2>messages; then
    fail "add_subdirectory accepted 8.0"
  fi
  grep 'found no xsimd' messages || fail "add_subdirectory must say what is missing"
}

# These tests build the library for one small header alone. The build's own tests link the whole of it.
one_header=(-DGAMMUT_COMPILED_HEADERS=exp "-DGAMMUT_XSIMD_INCLUDE_DIR=$XSIMD_INCLUDE_DIR")

# consume_compiled WAY CMAKE_OPTION...
consume_compiled() {
  cmake -S compiled_consumer -B build "-DWAY=$1" "${@:2}"
  cmake --build build
  OMP_NUM_THREADS=3 OMP_DYNAMIC=false build/program
}

way_compiled_add_subdirectory() { consume_compiled add_subdirectory "-DGAMMUT_SOURCE=$source_dir" "${one_header[@]}"; }

way_compiled_fetch_content() { consume_compiled FetchContent "-DGAMMUT_SOURCE=$source_dir" "${one_header[@]}"; }

way_compiled_installed() {
  local flags
  cmake -S "$source_dir" -B packing -DGAMMUT_BUILD_TESTS=OFF -DGAMMUT_BUILD_EXAMPLES=OFF -DGAMMUT_INSTALL_COMPILED=ON \
    "${one_header[@]}"
  cmake --build packing
  cmake --install packing --prefix installed
  rm -r packing
  mv installed moved
  consume_compiled find_package "-Dgammut_ROOT=$work/moved"
  read -ra flags < <(PKG_CONFIG_PATH=$work/moved/share/pkgconfig:${PKG_CONFIG_PATH:-} pkg-config --cflags --libs gammut-compiled)
  "$cxx" -std=c++17 -shared -fPIC compiled_consumer/other_file.cpp "${flags[@]}" -o other.so
  if nm --demangle --undefined-only other.so | grep gammut; then fail "pkg-config's flags leave these undefined"; fi
}

# In a project that is built for Haswell, only the functions of the AVX namespaces may need more than SSE2.
way_compiled_any_cpu() {
  [[ $("$cxx" -dumpmachine) == x86_64* ]] || exit 77
  cmake -S compiled_consumer -B build "-DGAMMUT_SOURCE=$source_dir" "${one_header[@]}" -DFOR_HASWELL=ON \
    -DCMAKE_BUILD_TYPE=Release
  cmake --build build --target gammut_compiled
  # The mnemonics of AVX begin with v. The others are of BMI.
  objdump --disassemble --demangle --no-show-raw-insn build/gammut/src/libgammut_compiled.a |
    awk '/>:$/ { name = $0 } $2 ~ /^(v|(sh[lr]|sar|ror|mul)x$|andn$|bzhi$)/ { print name }' | uniq >with_avx
  grep -q '::avx2::' with_avx || fail "the search finds no AVX even where it belongs"
  if grep -vE '::avx(2|512)::' with_avx; then fail "these functions would not run on every CPU"; fi
}

# With the whole library, which this build has made.
way_compiled_size() {
  local one twenty copies=()
  "$cxx" -std=c++17 -O2 -DGAMMUT_COMPILED -I "$source_dir/include" -c "$source_dir/tests/packaging/one_of_many.cpp" -o 1.o
  "$cxx" -c -x c++ - -o main.o <<<'int main() {}'
  for i in {2..20}; do cp 1.o "$i.o" && copies+=("$i.o"); done
  "$cxx" main.o 1.o "$COMPILED_LIBRARY" -o one
  "$cxx" main.o 1.o "${copies[@]}" "$COMPILED_LIBRARY" -o twenty
  if nm --demangle one | grep -E 'softmax|beta_binomial'; then fail "kernels that are not in use were linked"; fi
  strip one twenty
  one=$(wc -c <one) twenty=$(wc -c <twenty)
  echo "one file links to $one bytes, and twenty to $twenty"
  ((2 * twenty < 3 * one)) || fail "that is 1.5 times as much, or more"
}

# conan_consume PROJECT CONAN_OPTION...: builds that project in build/, with the package in Conan's cache.
conan_consume() {
  rm -rf build
  conan install --no-remote '--requires=gammut/[*]' -g CMakeDeps -g CMakeToolchain --output-folder=build "${@:2}"
  cmake -S "$1" -B build -DWAY=find_package --toolchain "$work/build/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Release
  cmake --build build
}

# For ./dev conan. The cache is a new one, and the installed xsimd stands in for a remote's package.
way_conan() {
  local compiled=(-o 'gammut/*:compiled=True' -o 'gammut/*:compiled_headers=exp;log')
  export CONAN_HOME=$work/conan
  conan profile detect
  mkdir -p xsimd/include
  cp -r "$XSIMD_INCLUDE_DIR/xsimd" xsimd/include
  cat >xsimd/conanfile.py <<'END'
from conan import ConanFile
from conan.tools.files import copy

class StandIn(ConanFile):
    package_type = "header-library"

    def package(self) -> None:
        copy(self, "include/*", self.source_folder, self.package_folder)

    def package_info(self) -> None:
        self.cpp_info.set_property("cmake_target_name", "xsimd")
END
  conan export-pkg --no-remote xsimd --name=xsimd --version=8.1.0

  conan create --no-remote "$source_dir"
  conan_consume consumer
  build/saxony_fit
  conan create --no-remote "$source_dir" "${compiled[@]}"
  conan_consume compiled_consumer "${compiled[@]}"
  OMP_NUM_THREADS=3 OMP_DYNAMIC=false build/program
  if nm --demangle --undefined-only build/libheader_only.a | grep gammut; then fail "gammut::gammut needs the library"; fi
  echo "Both Conan packages work."
}

# readme_block LANGUAGE: the README's code in that language.
readme_block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$source_dir/README.md"; }

# The README's program, built by the README's CMake lines, must print what the README says.
way_readme() {
  mkdir readme
  ln -s "$source_dir" readme/gammut
  readme_block cpp >readme/main.cpp
  {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(readme CXX)' 'add_executable(your_target main.cpp)'
    readme_block cmake
  } >readme/CMakeLists.txt
  cmake -S readme -B build "-DGAMMUT_XSIMD_INCLUDE_DIR=$XSIMD_INCLUDE_DIR" "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"
  cmake --build build
  diff <(build/your_target) <(readme_block text)
}

"way_$1"
