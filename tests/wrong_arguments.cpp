// check_messages.py requires one error from each marked line, with those words in it, and no other. This is never run.
#include <Eigen/Core>
#include <complex>
#include <gammut/accumulator.hpp>
#include <gammut/count_sample.hpp>
#include <gammut/cumsum.hpp>
#include <gammut/dirichlet_kl.hpp>
#include <gammut/dirichlet_sample.hpp>
#include <gammut/dot.hpp>
#include <gammut/evidential_loss.hpp>
#include <gammut/evidential_multiclass.hpp>
#include <gammut/gamma_sample.hpp>
#include <gammut/lbeta.hpp>
#include <gammut/log.hpp>
#include <gammut/matmul.hpp>
#include <gammut/multinomial_sample.hpp>
#include <gammut/softmax.hpp>
#include <gammut/sparsemax.hpp>
#include <gammut/sum.hpp>
#include <list>
#include <valarray>
#include <vector>

// Other tools would stop at the errors.
#if defined(GAMMUT_TEST_MESSAGES)
std::vector<double> x, y;
extern const std::vector<double> constant;
std::vector<float> floats;
std::vector<int> integers;
extern const std::vector<int> constant_integers;
std::vector<short> shorts;
std::vector<bool> flags;
std::vector<long double> wide;
std::vector<std::complex<double>> complex;
std::vector<std::vector<double>> nested;
std::list<double> list;
std::valarray<double> valarray;
gammut::matrix_view<double> matrix;
gammut::matrix_view<const double> read_only;
double number, c_array[3], *pointer;

void elementwise_calls() {
  gammut::log(x, constant);                       // says: an output is const
  gammut::log(matrix, read_only);                 // says: an output is const
  gammut::log(x, integers);                       // says: an output holds integers
  gammut::log(2.0, number);                       // says: an output is a single number
  gammut::log(pointer, y);                        // says: gammut::span{pointer, size}
  gammut::log(x, pointer);                        // says: gammut::span{pointer, size}
  gammut::log(x.begin(), y);                      // says: an iterator has no size
  gammut::log(pointer, constant);                 // says: a pointer
  gammut::log(list, y);                           // says: copy it to a std::vector
  gammut::log(flags, y);                          // says: has no data()
  gammut::log(valarray + 1.0, y);                 // says: store it in a std::valarray
  gammut::log(wide, y);                           // says: elements are of an unsupported type
  gammut::log(x, complex);                        // says: elements are of an unsupported type
  gammut::log(nested, y);                         // says: one flat array
  gammut::lbeta(x, 2.0L, y);                      // says: neither a number nor an array
  gammut::log(matrix, y);                         // says: cannot be paired
  gammut::lbeta(matrix, x, matrix);               // says: cannot be paired
  gammut::lbeta_grad(x, 2, y, floats, c_array);   // says: the outputs differ in type
  static_cast<void>(gammut::log(x));              // says: the output is missing
  static_cast<void>(gammut::log(matrix));         // says: the output is missing
  static_cast<void>(gammut::lbeta(2, c_array));   // says: the output is missing
  static_cast<void>(gammut::rows(read_only, 2));  // says: a matrix already
}

void calls_on_rows() {
  gammut::softmax(x, constant);                            // says: an output is const
  gammut::softmax(pointer, y);                             // says: a pointer
  gammut::softmax(x, floats);                              // says: all float or all double
  gammut::softmax(number, y);                              // says: a single number stands where an array
  gammut::sparsemax_loss(matrix, x, y);                    // says: a target is the index of a class
  gammut::sparsemax_support(matrix, shorts, y);            // says: integers of 32 or 64 bits
  gammut::cumsum(x, integers);                             // says: an output holds integers
  gammut::sum(matrix, number);                             // says: an output is a single number
  gammut::sum(matrix, matrix);                             // says: a matrix stands where an array
  static_cast<void>(gammut::sum(list));                    // says: copy it to a std::vector
  static_cast<void>(gammut::dot(matrix, x));               // says: cannot be paired
  gammut::accumulator<double>().add(pointer);              // says: a pointer
  static_cast<void>(gammut::dirichlet_kl(matrix, x));      // says: use the form for a batch
  static_cast<void>(gammut::dirichlet_kl(x, floats));      // says: all float or all double
  gammut::dirichlet_kl_grad(matrix, x, y, read_only);      // says: an output is const
  gammut::matmul(matrix, x, matrix);                       // says: give it a shape
  gammut::matvec(matrix, floats, y);                       // says: all float or all double
  static_cast<void>(gammut::evidential_loss(x, 1));        // says: give it a shape
  gammut::evidential_loss_grad(matrix, x, {}, read_only);  // says: an output is const
}

void of_classes() {
  static_cast<void>(gammut::evidential_log_loss(matrix, integers, 1));  // says: use the form for a batch
  static_cast<void>(gammut::evidential_log_loss(x, integers, 1));       // says: the output is missing
  static_cast<void>(gammut::evidential_votes_loss(x, 1, 1));            // says: a single number stands where an array
  gammut::evidential_mse_loss(matrix, matrix, 1, y);                    // says: a matrix stands where an array
  gammut::evidential_mse_loss(matrix, integers, floats, y);             // says: all float or all double
  gammut::evidential_votes_loss_grad(matrix, matrix, 1, y, read_only);  // says: an output is const
}

void draws(gammut::random_key key) {
  gammut::gamma_sample(key, 0, x, 1, integers);                 // says: an output holds integers
  gammut::gamma_sample(key, 0, x, 1, constant);                 // says: an output is const
  gammut::gamma_sample(key, 0, 2, 1, number);                   // says: an output is a single number
  gammut::gamma_sample(key, 0, matrix, 1, y);                   // says: cannot be paired
  gammut::gamma_sample_grad(key, 0, x, 1, floats, y, c_array);  // says: the outputs differ in type
  static_cast<void>(gammut::gamma_sample(key, 0, x, 1));        // says: the output is missing
  static_cast<void>(gammut::poisson_sample(key, 0, floats));    // says: the output is missing
  static_cast<void>(gammut::poisson_sample(key, 0, 2.0L));      // says: must be float, double
  gammut::poisson_sample(key, 0, pointer, integers);            // says: a pointer
  gammut::poisson_sample(key, 0, x, constant_integers);         // says: an output is const
  gammut::poisson_sample(key, 0, x, flags);                     // says: has no data()
  gammut::dirichlet_sample(key, 0, x, integers);                // says: an output holds integers
  gammut::dirichlet_sample(key, 0, number, y);                  // says: a single number stands where an array
  gammut::dirichlet_sample_backward(x, x, list, y);             // says: copy it to a std::vector
  gammut::multinomial_sample(key, 0, matrix, x, integers);      // says: a matrix stands where an array
  gammut::multinomial_sample(key, 0, 5, x, constant_integers);  // says: an output is const
}

void eigen_calls(Eigen::MatrixXd& m, Eigen::VectorXd& v, const Eigen::MatrixXd& fixed) {
  gammut::log(m + m, m);                    // says: pass its .eval()
  gammut::log((v + v).array(), v);          // says: an Eigen expression
  gammut::log((m + m).transpose(), m);      // says: an Eigen expression
  gammut::log((m + m).col(0), v);           // says: an Eigen expression
  gammut::log(v.reverse(), v);              // says: an Eigen expression
  gammut::softmax(m * m, m);                // says: an Eigen expression
  gammut::log(m, fixed.block(0, 0, 2, 2));  // says: an output is const
  gammut::log(m, v);                        // says: cannot be paired
  static_cast<void>(gammut::log(m));        // says: the output is missing
  static_cast<void>(gammut::log(v + v));    // says: the output is missing
}
#endif
