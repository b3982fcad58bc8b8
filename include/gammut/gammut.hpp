// Everything that runs on the host.
#pragma once

#include <gammut/accumulator.hpp>
#include <gammut/beta_binomial.hpp>
#include <gammut/cumsum.hpp>
#include <gammut/digamma.hpp>
#include <gammut/digamma_difference.hpp>
#include <gammut/dirichlet_kl.hpp>
#include <gammut/distributions.hpp>
#include <gammut/dot.hpp>
#include <gammut/entmax.hpp>
#include <gammut/entmax15.hpp>
#include <gammut/evidential_loss.hpp>
#include <gammut/exp.hpp>
#include <gammut/isa.hpp>
#include <gammut/lbeta.hpp>
#include <gammut/lchoose.hpp>
#include <gammut/lgamma.hpp>
#include <gammut/log.hpp>
#include <gammut/log_rising_factorial.hpp>
#include <gammut/matmul.hpp>
#include <gammut/softmax.hpp>
#include <gammut/sparsemax.hpp>
#include <gammut/sum.hpp>
#include <gammut/trigamma.hpp>
#include <gammut/version.hpp>
#include <gammut/views.hpp>
