#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/feature_table.h"
#include "space/vectors.h"

namespace farside {

/// Reads a feature's properties as people write them. Each getter takes the first of `names` that has a usable
/// value. Names are given in lower case with underscores, and match in any case and with colons.
class Tags {
 public:
  using Names = std::initializer_list<std::string_view>;

  explicit Tags(std::span<const FeatureProperty> properties) : properties_(properties) {}

  /// In lower case, and empty if there is none. Booleans are "yes" and "no".
  std::string word(Names names) const;
  std::optional<double> number(Names names) const;
  /// From such as `12`, `"12,5 m"`, `"40 ft"` or `"12'6\""`.
  std::optional<double> lengthM(Names names) const;
  /// sRGB, from `#rgb`, `#rrggbb` or a common name.
  std::optional<glm::vec3> colour(Names names) const;

 private:
  template <class Parse>
  auto first(Names names, Parse parse) const -> decltype(parse(FeatureValue()));

  std::span<const FeatureProperty> properties_;
};

/// Components from 0 to 1.
inline glm::vec3 colourFromHex(std::uint32_t rgb) { return glm::vec3(rgb >> 16, rgb >> 8 & 255, rgb & 255) / 255.0F; }

}  // namespace farside
