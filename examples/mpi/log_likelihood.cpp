// Sums a log-likelihood over MPI ranks, with the same bits on any number of them:  mpirun -n 3 ./mpi_log_likelihood
#include <gammut/accumulator.hpp>
#include <gammut/beta_binomial.hpp>

#include <mpi.h>

#include <cstddef>
#include <cstdio>
#include <cstring>

namespace {

using accumulator = gammut::accumulator<double>;

// The reduction's operation. MPI knows these buffers only as bytes, so it need not align them.
void merge(void* in, void* in_out, int* count, MPI_Datatype* /*type*/) {
  for (std::size_t offset = 0; offset < *count * sizeof(accumulator); offset += sizeof(accumulator)) {
    accumulator part, total;
    std::memcpy(&part, static_cast<char*>(in) + offset, sizeof part);
    std::memcpy(&total, static_cast<char*>(in_out) + offset, sizeof total);
    total.merge(part);
    std::memcpy(static_cast<char*>(in_out) + offset, &total, sizeof total);
  }
}

// The log-probability of a made-up observation: some successes in 20 to 119 trials.
double log_probability(int observation) {
  const int trials = 20 + observation % 100, successes = observation * 7 % (trials + 1);
  return gammut::beta_binomial_logpmf(successes, trials, 1.25, 1.5);
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0, ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  MPI_Datatype accumulator_type = MPI_DATATYPE_NULL;
  MPI_Type_contiguous(sizeof(accumulator), MPI_BYTE, &accumulator_type);
  MPI_Type_commit(&accumulator_type);
  MPI_Op merge_op = MPI_OP_NULL;
  MPI_Op_create(merge, /*commute=*/1, &merge_op);

  constexpr int observations = 100000;
  accumulator exact;
  double plain = 0;
  for (int i = rank; i < observations; i += ranks) {
    const double log_p = log_probability(i);
    exact.add(log_p);
    plain += log_p;
  }
  MPI_Allreduce(MPI_IN_PLACE, &exact, 1, accumulator_type, merge_op, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &plain, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);

  if (rank == 0) {
    std::printf("ranks:       %d\n", ranks);
    std::printf("accumulator: %a (%.10f)\n", exact.value(), exact.value());
    std::printf("MPI_SUM:     %a (%.10f)\n", plain, plain);
  }

  MPI_Op_free(&merge_op);
  MPI_Type_free(&accumulator_type);
  MPI_Finalize();
}
