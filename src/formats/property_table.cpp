#include "formats/property_table.h"

#include <algorithm>
#include <array>

#include "formats/binary.h"
#include "formats/feature_value.h"

// The binary table format of the 3D Metadata Specification.
namespace farside {
namespace {

ComponentType componentTypeOf(Json field, std::string_view fallback = {}) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"INT8", "UINT8", "INT16", "UINT16", "INT32", "UINT32", "INT64", "UINT64", "FLOAT32", "FLOAT64"});
  const auto* const found = std::find(kNames.data(), kNames.data() + kNames.size(), field.string(fallback));
  if (found == kNames.data() + kNames.size()) field.fail("expected a component type such as UINT8 or FLOAT32");
  return static_cast<ComponentType>(found - kNames.data());
}

/// The numbers of a scalar, an array or an array of arrays, in order.
std::vector<double> flatten(Json json) {
  if (json.isNumber()) return {json.number()};
  std::vector<double> numbers;
  for (const Json& item : json.items()) std::ranges::copy(flatten(item), std::back_inserter(numbers));
  return numbers;
}

/// One property's values in all the rows.
class Column {
 public:
  Column(const PropertyTableSource& source, Json schema, Json definition, Json storage)
      : source_(source), definition_(definition), storage_(storage), type_(definition["type"].string()) {
    if (type_ == "ENUM") enum_ = schema["enums"][definition["enumType"].string()];
  }

  std::optional<FeatureValue> read(std::uint64_t row) const {
    const std::optional<FeatureValue> stored = storage_ ? std::optional(readStored(row, false)) : std::nullopt;
    if (!stored || isNoData(*stored, row)) return valueFromJson(definition_["default"]);
    return componentsOf(type_) > 0 ? readStored(row, true) : stored;
  }

 private:
  using Span = std::pair<std::uint64_t, std::uint64_t>;

  ByteView view(const char* field) const { return source_.bufferViews.at(storage_[field].count()); }

  NumberArray numbers(const char* field, ElementType type, Span span) const {
    return {view(field), span.first * type.size(), span.second - span.first, type, type.size(), source_.name};
  }

  Span spanFromOffsets(const char* field, const char* typeField, std::uint64_t index) const {
    const NumberArray pair = numbers(field, {componentTypeOf(storage_[typeField], "UINT32")}, {index, index + 2});
    const bool isValid = pair.at(0, 0) >= 0 && pair.at(0, 0) <= pair.at(1, 0) && pair.at(1, 0) <= 0x1p40;
    if (!isValid) storage_[field].fail("the offsets are out of order or out of range");
    return {static_cast<std::uint64_t>(pair.at(0, 0)), static_cast<std::uint64_t>(pair.at(1, 0))};
  }

  /// Which elements belong to a row.
  Span elementsOf(std::uint64_t row) const {
    if (storage_["arrayOffsets"]) return spanFromOffsets("arrayOffsets", "arrayOffsetType", row);
    const std::uint64_t length = definition_["array"].boolean(false) ? definition_["count"].index(1 << 20) : 1;
    return {row * length, (row + 1) * length};
  }

  ElementType numberType(bool finished) const {
    if (componentsOf(type_) == 0) definition_["type"].fail("expected a type such as SCALAR, VEC3 or STRING");
    return {componentTypeOf(definition_["componentType"]), componentsOf(type_),
            finished && definition_["normalized"].boolean(false)};
  }

  /// `finished` applies normalisation, offset and scale.
  FeatureValue readStored(std::uint64_t row, bool finished) const {
    const Span span = elementsOf(row);
    const auto overridden = [&](const char* key) { return flatten(storage_[key] ? storage_[key] : definition_[key]); };
    const std::vector<double> offsets = finished ? overridden("offset") : std::vector<double>();
    const std::vector<double> scales = finished ? overridden("scale") : std::vector<double>();
    std::vector<FeatureValue> items;
    for (std::uint64_t index = span.first, number = 0; index < span.second; ++index) {
      if (type_ == "STRING" || type_ == "BOOLEAN" || type_ == "ENUM") {
        items.push_back(readWord(index));
        continue;
      }
      const NumberArray element = numbers("values", numberType(finished), {index, index + 1});
      std::vector<FeatureValue> components;
      for (std::size_t c = 0; c < element.type().components; ++c, ++number) {
        const double scale = scales.empty() ? 1 : scales[number % scales.size()];
        const double offset = offsets.empty() ? 0 : offsets[number % offsets.size()];
        components.push_back(scale == 1 && offset == 0 ? valueFromComponent(element, 0, c)
                                                       : FeatureValue(offset + scale * element.at(0, c)));
      }
      items.push_back(joinValues(std::move(components), false));
    }
    return joinValues(std::move(items), definition_["array"].boolean(false));
  }

  FeatureValue readWord(std::uint64_t index) const {
    if (type_ == "BOOLEAN") return (slice(view("values"), index / 8, 1, source_.name)[0] >> index % 8 & 1) != 0;
    if (type_ == "STRING") {
      const auto [begin, end] = spanFromOffsets("stringOffsets", "stringOffsetType", index);
      return std::string(asText(slice(view("values"), begin, end - begin, source_.name)));
    }
    const double code = numbers("values", {componentTypeOf(enum_["valueType"], "UINT16")}, {index, index + 1}).at(0, 0);
    for (const Json& choice : enum_["values"].items()) {
      if (choice["value"].number() == code) return std::string(choice["name"].string());
    }
    return code;
  }

  bool isNoData(const FeatureValue& stored, std::uint64_t row) const {
    const Json noData = definition_["noData"];
    if (!noData) return false;
    if (componentsOf(type_) == 0) return stored == valueFromJson(noData);
    // Compared as numbers, since the JSON's decimal need not be the float that stands for it.
    const NumberArray elements = numbers("values", numberType(false), elementsOf(row));
    const std::size_t components = elements.type().components;
    const std::vector<double> marks = flatten(noData);
    bool same = marks.size() == elements.count() * components;
    for (std::size_t i = 0; same && i < marks.size(); ++i) {
      const bool isFloat = elements.type().component == ComponentType::Float32;
      same = elements.at(i / components, i % components) == (isFloat ? static_cast<float>(marks[i]) : marks[i]);
    }
    return same;
  }

  const PropertyTableSource& source_;
  Json definition_;
  Json storage_;
  std::string_view type_;
  Json enum_;
};

}  // namespace

RowReader openPropertyTable(const std::shared_ptr<const PropertyTableSource>& source) {
  const auto schema = std::make_shared<const JsonDocument>(*source->schema, "schema");
  const auto table = std::make_shared<const JsonDocument>(source->table, source->name);
  const Json className = table->root()["class"];
  const Json rowClass = schema->root()["classes"][className.string()];
  if (!rowClass) className.fail("the schema has no such class");

  std::vector<std::pair<std::string_view, Column>> columns;
  for (const auto& [name, definition] : rowClass["properties"].members()) {
    columns.emplace_back(name, Column(*source, schema->root(), definition, table->root()["properties"][name]));
  }
  // The columns point into the source and both documents.
  return [source, schema, table, columns = std::move(columns)](std::uint32_t row) {
    std::vector<FeatureProperty> properties;
    for (const auto& [name, column] : columns) {
      if (auto value = column.read(row)) properties.push_back({std::string(name), std::move(*value)});
    }
    return properties;
  };
}

}  // namespace farside
