// The numbers that gammut::reference::settle computes in. Boost.Math takes long to compile for them, so only
// oracle.cpp does that.
#pragma once

#include <gammut/reference/settle.hpp>

#define GAMMUT_TEST_BOOST_CALLS_AT(prefix, bits)               \
  prefix binary<bits> exponential(const binary<bits>&);        \
  prefix binary<bits> ln(const binary<bits>&);                 \
  prefix binary<bits> sine_of_half_turns(const binary<bits>&); \
  prefix binary<bits> ln_gamma(const binary<bits>&);           \
  prefix binary<bits> psi(const binary<bits>&);                \
  prefix binary<bits> psi1(const binary<bits>&);

#define GAMMUT_TEST_BOOST_CALLS(prefix)    \
  namespace gammut::reference::detail {    \
  GAMMUT_TEST_BOOST_CALLS_AT(prefix, 192)  \
  GAMMUT_TEST_BOOST_CALLS_AT(prefix, 512)  \
  GAMMUT_TEST_BOOST_CALLS_AT(prefix, 1216) \
  GAMMUT_TEST_BOOST_CALLS_AT(prefix, 2304) \
  }

GAMMUT_TEST_BOOST_CALLS(extern template)
