// The lane layer of one instruction set. Each file builds on those above it.

// clang-format off
#include <gammut/detail/lanes/instructions.inl>
#include <gammut/detail/lanes/lane.inl>
#include <gammut/detail/lanes/memory.inl>
#include <gammut/detail/lanes/across.inl>
#include <gammut/detail/lanes/double_word.inl>
#include <gammut/detail/lanes/polynomial.inl>
// clang-format on

// An argument of this type makes a call find this instruction set's overload.
struct target {};

// For code outside this namespace, after a job.
[[maybe_unused]] GAMMUT_FN void end_of_job() { leave_vectors(); }
