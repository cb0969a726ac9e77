#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace farside {

/// Bad input or a failure outside the program. `what()` is one line that names the cause and the remedy.
class Error : public std::runtime_error {
 public:
  Error(std::string where, std::string message)
      : std::runtime_error(where.empty() ? message : where + ": " + message),
        where_(std::move(where)),
        message_(std::move(message)) {}

  /// The file, field or option at fault. May be empty.
  const std::string& where() const { return where_; }
  const std::string& message() const { return message_; }

 private:
  std::string where_;
  std::string message_;
};

/// The caller asked for something that makes no sense, such as an unknown option.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Something wrong with a source that does not stop the rest of it from being used.
struct Problem {
  enum class Severity { Warning, Error };

  Severity severity = Severity::Error;
  std::string where;
  std::string message;

  auto operator<=>(const Problem&) const = default;
};

}  // namespace farside
