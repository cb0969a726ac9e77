#pragma once

#include <type_traits>
#include <utility>
#include <variant>

#include "farside/error.h"

namespace farside {

/// A value, or the Error that explains its absence. Results cross threads and folders; inside one, code throws.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  const Error& error() const { return std::get<1>(state_); }

  /// These throw the error if there is no value.
  T& operator*() & { return *operator->(); }
  const T& operator*() const& { return *operator->(); }
  T operator*() && { return std::move(*operator->()); }
  T* operator->() { return *this ? &std::get<0>(state_) : throw Error(error()); }
  const T* operator->() const { return *this ? &std::get<0>(state_) : throw Error(error()); }

 private:
  std::variant<T, Error> state_;
};

/// Runs `work`, and turns an Error that it throws into a Result.
template <class Work>
Result<std::invoke_result_t<Work>> attempt(Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace farside
