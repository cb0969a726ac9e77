#include "cosmos/names.h"

#include "io/text.h"

namespace farside {

std::string nameKey(std::string_view name) {
  std::string key = lowerCase(name);
  std::erase_if(key, [](char c) { return !isLetterOrDigit(c); });
  return key;
}

}  // namespace farside
