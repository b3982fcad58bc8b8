// The array calls on device memory, with the bits of the host's. Compile with nvcc.
//
// Each takes the arguments of the host call of its name, then a stream. It checks them, queues its work on that stream
// and returns; it never synchronises, and can be captured in a CUDA graph. A bad call throws std::invalid_argument
// before anything is queued, and a CUDA failure throws std::runtime_error with CUDA's message.
#pragma once

#include <gammut/gammut.hpp>
#include <gammut/gpu/distributions.cuh>
#include <gammut/gpu/evidential_loss.cuh>
#include <gammut/gpu/reductions.cuh>
#include <gammut/gpu/simplex.cuh>
#include <gammut/gpu/special.cuh>
