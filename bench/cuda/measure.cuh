// Device memory, and the timing of rival launches on the default stream.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <stdexcept>
#include <vector>

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T>
class device_array {
 public:
  explicit device_array(std::size_t size) : size_(size) { check(cudaMalloc(&data_, size * sizeof(T))); }
  explicit device_array(const std::vector<T>& values) : device_array(values.size()) {
    check(cudaMemcpy(data_, values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }
  ~device_array() { static_cast<void>(cudaFree(data_)); }
  device_array(const device_array&) = delete;
  device_array& operator=(const device_array&) = delete;

  T* data() { return data_; }
  const T* data() const { return data_; }
  std::size_t size() const { return size_; }

  std::vector<T> to_host() const {
    std::vector<T> values(size_);
    check(cudaMemcpy(values.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

/// The shortest time of each, in seconds. They take turns, so that a change of clock speed reaches them all.
inline std::vector<double> best_times(const std::vector<std::function<void()>>& rivals, std::size_t repetitions) {
  cudaEvent_t start = nullptr, stop = nullptr;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  std::vector<double> best(rivals.size(), std::numeric_limits<double>::infinity());
  for (std::size_t turn = 0; turn < repetitions * rivals.size(); ++turn) {
    const std::size_t i = turn % rivals.size();
    // The timed launches queue behind this one, so the device does not wait for the host between the events.
    rivals[i]();
    constexpr int launches = 4;
    check(cudaEventRecord(start));
    for (int launch = 0; launch < launches; ++launch) rivals[i]();
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    check(cudaGetLastError());
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start, stop));
    best[i] = std::min(best[i], milliseconds * 1e-3 / launches);
  }
  check(cudaEventDestroy(start));
  check(cudaEventDestroy(stop));
  return best;
}

}  // namespace bench
