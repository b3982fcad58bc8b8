// What an operator takes and returns, as in "p[] q[] -> value d_p[]".
//
// A plain name has one number for each element of the batch. A suffix gives another form:
//   []   a row of numbers, along the last dimension
//   [1]  one number for each row, in a tensor that has that dimension with a size of 1
//   #    one integer for each row
// Two words are no tensors: "key" marks a sampler, and "scratch" a call that takes a workspace on a GPU.
#pragma once

#include <cstddef>
#include <string_view>

namespace gammut_torch {

enum class form { number, row, column, index };

struct parameter {
  std::string_view name;
  form layout = form::number;
};

struct signature {
  static constexpr std::size_t most_parameters = 24;

  constexpr signature(const char* operator_name, std::string_view whole) : name(operator_name), text(whole) {
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      for (end = start; end < text.size() && text[end] != ' ';) ++end;
      read(text.substr(start, end - start));
    }
  }

  const char* name;
  std::string_view text;
  parameter parameters[most_parameters] = {};  // the inputs, and then the outputs
  std::size_t count = 0, inputs = 0;
  bool is_draw = false, takes_scratch = false;

 private:
  constexpr void read(std::string_view word) {
    if (word == "->") {
      inputs = count;
    } else if (word == "key") {
      is_draw = true;
    } else if (word == "scratch") {
      takes_scratch = true;
    } else {
      std::size_t length = 0;
      while (length < word.size() && word[length] != '[' && word[length] != '#') ++length;
      const std::string_view suffix = word.substr(length);
      parameters[count++] = {word.substr(0, length), suffix.empty()    ? form::number
                                                     : suffix == "[]"  ? form::row
                                                     : suffix == "[1]" ? form::column
                                                                       : form::index};
    }
  }
};

}  // namespace gammut_torch
