#include "io/http.h"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <sstream>

#include "io/text.h"

namespace farside {

std::string_view headerValue(const Headers& headers, std::string_view name) {
  const auto found = headers.find(name);
  return found == headers.end() ? std::string_view() : found->second;
}

bool addHeaderLine(Headers& headers, std::string_view line) {
  const auto [name, rest] = splitOnce(trimmed(line), ':');
  const std::string_view value = trimmed(rest);
  const auto inName = [](char c) {
    return isLetterOrDigit(c) || std::string_view("!#$%&'*+-.^_`|~").find(c) != std::string_view::npos;
  };
  if (name.empty() || value.empty() || !std::ranges::all_of(name, inName) ||
      std::ranges::any_of(value, [](char c) { return isControl(c) && c != '\t'; })) {
    return false;
  }
  std::string& list = headers[lowerCase(name)];
  if (!list.empty()) list += lowerCase(name) == "cookie" ? "; " : ", ";
  list += value;
  return true;
}

double wallClockS() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::optional<double> parseHttpDate(std::string_view text) {
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  std::tm parts{};
  if (!(stream >> std::get_time(&parts, "%a, %d %b %Y %H:%M:%S GMT"))) return std::nullopt;
  const std::chrono::sys_days day = std::chrono::year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
  return std::chrono::duration<double>(day.time_since_epoch()).count() + parts.tm_hour * 3600 + parts.tm_min * 60 +
         parts.tm_sec;
}

double retryAfterS(const Headers& headers) {
  const std::string_view value = headerValue(headers, "retry-after");
  if (value.empty()) return 0;
  if (const auto seconds = parseUnsigned(value)) return static_cast<double>(*seconds);
  // By the server's own clock, which may differ from ours.
  const double nowS = parseHttpDate(headerValue(headers, "date")).value_or(wallClockS());
  return std::max(0.0, parseHttpDate(value).value_or(nowS) - nowS);
}

}  // namespace farside
