#include "formats/batch_table.h"

#include <algorithm>
#include <array>
#include <set>

#include "formats/draco_geometry.h"
#include "formats/feature_value.h"

namespace farside {
namespace {

/// A JSON array, or numbers in the binary body.
class Column {
 public:
  Column(Json json, const NumberArray& numbers) : json_(json), numbers_(numbers) {}
  Column(Json json, ByteView binary, std::uint64_t rows, ElementType type = {ComponentType::Uint16}) : json_(json) {
    if (!json.isObject()) {
      items_ = json.items();
      return;
    }
    if (json["componentType"]) type.component = tableComponentType(json["componentType"]);
    type.components = componentsOf(json["type"].string("SCALAR"));
    if (type.components == 0) json["type"].fail("expected SCALAR, or VEC2 to VEC4");
    numbers_.emplace(binary, json["byteOffset"].count(), rows, type, type.size(), json.path());
  }

  std::size_t size() const { return numbers_ ? numbers_->count() : items_.size(); }

  std::optional<FeatureValue> value(std::size_t row) const {
    if (row >= size()) return std::nullopt;
    if (!numbers_) return valueFromJson(items_[row]);
    std::vector<FeatureValue> components;
    components.reserve(numbers_->type().components);
    for (std::size_t c = 0; c < numbers_->type().components; ++c) {
      components.push_back(valueFromComponent(*numbers_, row, c));
    }
    return joinValues(std::move(components), false);
  }

  /// A row's value as a whole number below `end`.
  std::size_t index(std::size_t row, std::size_t end) const {
    if (row >= size()) json_.fail("it has too few values");
    if (!numbers_) return items_[row].index(end);
    const double value = numbers_->at(row, 0);
    const bool isInRange = value >= 0 && value < static_cast<double>(end);
    if (!isInRange) json_.fail("a value is out of range");
    return static_cast<std::size_t>(value);
  }

 private:
  Json json_;
  std::vector<Json> items_;
  std::optional<NumberArray> numbers_;
};

using Columns = std::vector<std::pair<std::string_view, Column>>;

/// Adds a row's values, except under names that are there already.
void addRow(const Columns& columns, std::size_t row, std::vector<FeatureProperty>& properties) {
  const std::size_t earlier = properties.size();
  for (const auto& [name, column] : columns) {
    if (std::ranges::count(std::span(properties).first(earlier), name, &FeatureProperty::name) > 0) continue;
    if (auto value = column.value(row)) properties.push_back({std::string(name), std::move(*value)});
  }
}

/// 3DTILES_batch_table_hierarchy: each feature is an instance of a class, and inherits its ancestors' properties.
class Hierarchy {
 public:
  Hierarchy(Json json, ByteView binary) {
    for (const Json& item : json["classes"].items()) {
      Columns& columns = classes_.emplace_back();
      for (const auto& [name, column] : item["instances"].members()) {
        columns.emplace_back(name, Column(column, binary, item["length"].count()));
      }
    }
    const std::uint64_t count = json["instancesLength"].count(0);
    const Column classIds(json["classIds"], binary, count);
    const Column parentCounts(json["parentCounts"], binary, count);
    std::vector<std::size_t> rowsTaken(classes_.size());
    std::size_t parentsTaken = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t classId = classIds.index(i, classes_.size());
      const std::size_t parents = json["parentCounts"] ? parentCounts.index(i, count + 1) : json["parentIds"] ? 1 : 0;
      instances_.push_back({classId, rowsTaken[classId]++, parentsTaken, parents});
      parentsTaken += parents;
    }
    parentIds_.emplace(json["parentIds"], binary, parentsTaken);
  }

  /// Nearer ancestors hide farther ones. An instance with no parent names itself.
  void addProperties(std::size_t feature, std::vector<FeatureProperty>& properties) const {
    if (feature >= instances_.size()) return;
    std::vector<std::size_t> queue{feature};
    std::set<std::size_t> seen{feature};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Instance& instance = instances_[queue[next]];
      addRow(classes_[instance.classId], instance.row, properties);
      for (std::size_t i = 0; i < instance.parentCount; ++i) {
        const std::size_t parent = parentIds_->index(instance.firstParent + i, instances_.size());
        if (seen.insert(parent).second) queue.push_back(parent);
      }
    }
  }

 private:
  struct Instance {
    std::size_t classId;
    std::size_t row;
    std::size_t firstParent;
    std::size_t parentCount;
  };

  std::vector<Columns> classes_;
  std::vector<Instance> instances_;
  std::optional<Column> parentIds_;
};

class BatchTable {
 public:
  explicit BatchTable(std::shared_ptr<const BatchTableSource> source)
      : source_(std::move(source)), document_(source_->json, "batchTable") {
    const Json root = document_.root();
    const Json compressed = root["extensions"]["3DTILES_draco_point_compression"];
    if (compressed) draco_.emplace(source_->draco, compressed);
    for (const auto& [name, json] : root.members()) {
      if (const Json id = compressed["properties"][name]) {
        columns_.emplace_back(name, Column(json, draco_->attribute(id, false)));
      } else if (name != "extensions" && name != "extras" && (json.isArray() || json["byteOffset"])) {
        columns_.emplace_back(name, Column(json, source_->binary, source_->rows));
      }
    }
    for (const Json& json : {root["HIERARCHY"], root["extensions"]["3DTILES_batch_table_hierarchy"]}) {
      if (json.isObject()) hierarchy_.emplace(json, source_->binary);
    }
  }

  std::vector<FeatureProperty> row(std::uint32_t index) const {
    std::vector<FeatureProperty> properties;
    addRow(columns_, index, properties);
    if (hierarchy_) hierarchy_->addProperties(index, properties);
    return properties;
  }

 private:
  std::shared_ptr<const BatchTableSource> source_;
  JsonDocument document_;
  std::optional<DracoGeometry> draco_;
  Columns columns_;
  std::optional<Hierarchy> hierarchy_;
};

}  // namespace

RowReader openBatchTable(const std::shared_ptr<const BatchTableSource>& source) {
  return [table = std::make_shared<const BatchTable>(source)](std::uint32_t row) { return table->row(row); };
}

ComponentType tableComponentType(Json field) {
  using enum ComponentType;
  constexpr auto kTypes = std::to_array<std::pair<std::string_view, ComponentType>>({
      {"BYTE", Int8},
      {"UNSIGNED_BYTE", Uint8},
      {"SHORT", Int16},
      {"UNSIGNED_SHORT", Uint16},
      {"INT", Int32},
      {"UNSIGNED_INT", Uint32},
      {"FLOAT", Float32},
      {"DOUBLE", Float64},
  });
  for (const auto& [name, type] : kTypes) {
    if (name == field.string()) return type;
  }
  field.fail("expected a component type such as UNSIGNED_SHORT or FLOAT");
}

}  // namespace farside
