#include "formats/feature_value.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/binary.h"

namespace farside {
namespace {

constexpr double kMaxExactInteger = 0x1p53;

/// The number that a float was made from: 0.1, not 0.10000000149. Whole numbers, which may be ids, keep every digit.
double shortestDecimal(float value) {
  if (!std::isfinite(value) || value == std::floor(value)) return value;
  return nlohmann::json::parse(fmt::format("{}", value)).get<double>();
}

struct JsonWriter {
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(double value) const { return std::isfinite(value) ? fmt::format("{}", value) : "null"; }
  std::string operator()(const JsonText& value) const { return value.text; }
  std::string operator()(const std::string& value) const {
    return nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
};

}  // namespace

std::optional<FeatureValue> valueFromJson(Json json) {
  if (!json) return std::nullopt;
  if (json.isBoolean()) return json.boolean();
  if (json.isString()) return std::string(json.string());
  if (json.isNumber() && std::abs(json.number()) < kMaxExactInteger) return json.number();
  return JsonText{json.text()};
}

FeatureValue valueFromComponent(const NumberArray& array, std::size_t index, std::size_t component) {
  const double value = array.at(index, component);
  if (array.type().component == ComponentType::Float32) return shortestDecimal(static_cast<float>(value));
  if (std::abs(value) < kMaxExactInteger) return value;
  return withComponentType(array.type().component, [&]<class T>(T) -> FeatureValue {
    if constexpr (std::is_integral_v<T>) {
      return JsonText{std::to_string(loadUnaligned<T>(array.address(index) + component * sizeof(T)))};
    } else {
      return value;
    }
  });
}

FeatureValue joinValues(std::vector<FeatureValue> items, bool alwaysArray) {
  if (items.size() == 1 && !alwaysArray) return std::move(items.front());
  std::string text;
  for (const FeatureValue& item : items) text += (text.empty() ? "" : ",") + std::visit(JsonWriter(), item);
  return JsonText{"[" + text + "]"};
}

}  // namespace farside
