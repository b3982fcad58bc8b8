"""The Conan 2 recipe, which packages this checkout. docs/guide/installing.md#conan says how to use it."""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy

required_conan_version = ">=2.0"


class Gammut(ConanFile):  # type: ignore[misc]  # Conan ships no type information
    name = "gammut"
    description = "Special functions and distribution math, with the same bits on every CPU and GPU"
    license = "MIT"
    topics = ("special-functions", "statistics", "simd", "cuda", "header-only")

    # Conan replaces these two with objects of its own.
    settings: Any = "os", "arch", "compiler", "build_type"
    options: Any = {"compiled": [False, True], "compiled_headers": ["ANY"]}
    default_options = {"compiled": False, "compiled_headers": ""}
    options_description = {
        "compiled": "Also build the static library gammut::compiled",
        "compiled_headers": "The headers that it serves, as in lgamma;softmax. Empty means all.",
    }

    exports_sources = "CMakeLists.txt", "CHANGELOG.md", "LICENSE", "cmake/*", "include/*", "src/*"
    no_copy_source = True

    @property
    def _compiled(self) -> bool:
        return bool(self.options.compiled)

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "include/gammut/version.hpp").read_text(encoding="utf-8")
        self.version = ".".join(re.findall(r"^#define GAMMUT_VERSION_[A-Z]+ (\d+)", header, re.MULTILINE))

    def configure(self) -> None:
        self.package_type = "static-library" if self._compiled else "header-library"

    def requirements(self) -> None:
        self.requires("xsimd/[>=8.1]", transitive_headers=True)

    def validate(self) -> None:
        if self.settings.get_safe("compiler.cppstd"):
            check_min_cppstd(self, 17)

    def package_id(self) -> None:
        if not self.info.options.compiled:
            self.info.clear()

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        if self._compiled:
            toolchain = CMakeToolchain(self)
            toolchain.user_presets_path = False
            toolchain.cache_variables.update(
                GAMMUT_BUILD_EXAMPLES=False,
                GAMMUT_BUILD_TESTS=False,
                GAMMUT_COMPILED_HEADERS=str(self.options.compiled_headers),
                GAMMUT_INSTALL_COMPILED=True,
                GAMMUT_XSIMD_INCLUDE_DIR=Path(self.dependencies["xsimd"].cpp_info.includedir).as_posix(),
            )
            toolchain.generate()

    def build(self) -> None:
        if self._compiled:
            cmake = CMake(self)
            cmake.configure()
            cmake.build()

    def package(self) -> None:
        package = Path(self.package_folder)
        copy(self, "LICENSE", self.source_folder, package / "licenses")
        copy(self, "include/*", self.source_folder, package)
        for library in "*gammut_compiled.a", "*gammut_compiled.lib":
            copy(self, library, self.build_folder, package / "lib", keep_path=False)

    def package_info(self) -> None:
        self.cpp_info.set_property("cmake_config_version_compat", "AnyNewerVersion")
        self.cpp_info.bindirs = []

        headers = self.cpp_info.components["gammut"]
        headers.set_property("pkg_config_name", "gammut")
        headers.requires = ["xsimd::xsimd"]
        headers.bindirs = headers.libdirs = []

        if self._compiled:
            # Conan's target for the whole package links every component, so it must not be gammut::gammut.
            self.cpp_info.set_property("cmake_target_name", "gammut::all")
            compiled = self.cpp_info.components["compiled"]
            compiled.requires = ["gammut"]
            compiled.defines = ["GAMMUT_COMPILED"]
            compiled.libs = ["gammut_compiled"]
            compiled.bindirs = []
