#!/usr/bin/env bash
# Uses gammut as another project would, in a folder outside the source tree:  run.sh WAY
set -euo pipefail
source_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
cxx=${CXX:-c++}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$source_dir/tests/packaging/consumer" "$source_dir/examples/saxony_fit.cpp" .
cp saxony_fit.cpp consumer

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
  ctest --test-dir build --show-only | grep -qx 'Total Tests: 0' || fail "gammut's tests reached the user's build"
  cmake --install build --prefix installed
  [[ $(find installed -type f) == installed/bin/saxony_fit ]] || fail "gammut reached the user's installation"
}

way_find_package() {
  unpack
  consume find_package "-Dgammut_ROOT=$work/a place"
  grep -q "^gammut_DIR.*a place" build/CMakeCache.txt || fail "another gammut was found"
}

way_fetch_content() {
  mkdir repository
  cp -r "$source_dir"/{CMakeLists.txt,LICENSE,CHANGELOG.md,bench,cmake,examples,include,tests,tools} repository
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
