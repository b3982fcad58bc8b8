// The last argument of the calls in gammut::gpu that can need scratch memory. Their headers include this.
#pragma once

#include <gammut/detail/lanes/config.hpp>

namespace gammut::detail {
struct workspace_fields {
  bool is_given = false;
  void* data = nullptr;
  std::size_t bytes = 0;
  std::size_t* answer = nullptr;  // of a query
};
}  // namespace gammut::detail

namespace gammut::gpu {

/// Device memory that a call uses in place of allocating. It need not be initialised, and keeps nothing between calls.
/// It must not overlap the call's arrays, nor be in use on another stream until the call's work is done.
class workspace : public detail::workspace_fields {
 public:
  static constexpr std::size_t alignment = 16;

  /// None: the call allocates what it needs.
  GAMMUT_ALWAYS_INLINE constexpr workspace() noexcept : workspace_fields() {}

  /// If the call needs more than `size` bytes, or needs some and `memory` is not aligned, it is a bad call.
  GAMMUT_ALWAYS_INLINE constexpr workspace(void* memory, std::size_t size) noexcept
      : workspace_fields{true, memory, size, nullptr} {}

  /// A call that is given this checks its arguments, queues nothing, and leaves the bytes that it needs in `size`.
  /// If several calls are given the same query, `size` is enough for each.
  [[nodiscard]] GAMMUT_ALWAYS_INLINE static constexpr workspace query(std::size_t& size) noexcept {
    size = 0;
    workspace asking;
    asking.answer = &size;
    return asking;
  }
};

}  // namespace gammut::gpu
