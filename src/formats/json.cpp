#include "formats/json.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <bit>
#include <cmath>

#include "formats/json_fault.h"

namespace farside {

namespace dom = simdjson::dom;

struct JsonDocument::State {
  dom::document parsed;
  std::string name;
};

struct Json::Access {
  static dom::element element(const Json& json) { return std::bit_cast<dom::element>(json.element_); }

  static Json wrap(const JsonDocument::State* document, dom::element value) {
    Json json;
    json.document_ = document;
    json.element_ = std::bit_cast<decltype(json.element_)>(value);
    json.present_ = !value.is_null();
    return json;
  }

  template <class T>
  static T get(const Json& json, std::string_view expected) {
    T value{};
    if (!json.present_) json.fail(fmt::format("missing; expected {}", expected));
    if (element(json).get(value)) json.fail(fmt::format("expected {}", expected));
    return value;
  }
};

std::string_view trimJson(ByteView text) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  constexpr std::string_view kPadding(" \t\r\n\0", 5);
  std::string_view view = asText(text);
  if (view.starts_with(kByteOrderMark)) view.remove_prefix(kByteOrderMark.size());
  view = view.substr(0, view.find_last_not_of(kPadding) + 1);
  return view.empty() ? view : view.substr(view.find_first_not_of(kPadding));
}

JsonDocument::JsonDocument(ByteView text, std::string name) : state_(std::make_unique<State>()) {
  state_->name = std::move(name);
  const std::string_view trimmed = trimJson(text);
  if (trimmed.empty()) throw Error(state_->name, "expected JSON, but it is empty");
  dom::parser parser;
  const simdjson::error_code error = parser.parse_into_document(state_->parsed, trimmed.data(), trimmed.size()).error();
  if (error == simdjson::UTF8_ERROR) throw Error(state_->name, "the JSON is not UTF-8; save it as UTF-8");
  if (!error) return;
  // From the very start, so that the line is the file's own.
  const auto fault = describeJsonFault(asText(text).substr(0, trimmed.data() - asText(text).data() + trimmed.size()));
  throw Error(state_->name, fmt::format("not valid JSON ({})", fault.value_or(simdjson::error_message(error))));
}

JsonDocument::JsonDocument(JsonDocument&&) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&&) noexcept = default;
JsonDocument::~JsonDocument() = default;

Json JsonDocument::root() const { return Json::Access::wrap(state_.get(), state_->parsed.root()); }

bool Json::isObject() const { return present_ && Access::element(*this).is_object(); }
bool Json::isArray() const { return present_ && Access::element(*this).is_array(); }
bool Json::isString() const { return present_ && Access::element(*this).is_string(); }
bool Json::isNumber() const { return present_ && Access::element(*this).is_number(); }
bool Json::isBoolean() const { return present_ && Access::element(*this).is_bool(); }

Json Json::operator[](std::string_view key) const {
  if (!present_) return *this;
  if (dom::element value; !Access::element(*this).at_key(key).get(value)) return Access::wrap(document_, value);
  Json missing = *this;
  missing.present_ = false;
  missing.missingKey_ = key;
  return missing;
}

std::vector<Json> Json::items() const {
  std::vector<Json> result;
  if (!present_) return result;
  const auto array = Access::get<dom::array>(*this, "an array");
  result.reserve(array.size());
  for (const dom::element item : array) result.push_back(Access::wrap(document_, item));
  return result;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
  std::vector<std::pair<std::string_view, Json>> result;
  if (!present_) return result;
  for (const auto [key, value] : Access::get<dom::object>(*this, "an object")) {
    result.emplace_back(key, Access::wrap(document_, value));
  }
  return result;
}

bool Json::boolean() const { return Access::get<bool>(*this, "true or false"); }
double Json::number() const { return Access::get<double>(*this, "a number"); }
std::string_view Json::string() const { return Access::get<std::string_view>(*this, "a string"); }

std::uint64_t Json::count() const {
  const auto value = Access::get<double>(*this, "a whole number");
  if (value < 0 || value > 0x1p53 || value != std::floor(value)) {
    fail(fmt::format("expected a whole number from 0 to 2^53, not {}", value));
  }
  return static_cast<std::uint64_t>(value);
}

std::size_t Json::index(std::size_t size) const {
  const std::uint64_t value = count();
  if (value >= size) fail(fmt::format("refers to item {} of a list that has {}", value, size));
  return static_cast<std::size_t>(value);
}

void Json::readNumbers(std::span<double> values) const {
  dom::array array;
  bool valid = present_ && !Access::element(*this).get(array) && array.size() == values.size();
  if (valid) {
    auto next = values.begin();
    for (const dom::element item : array) valid = valid && !item.get(*next++);
  }
  if (!valid) fail(fmt::format("{}expected {} numbers", present_ ? "" : "missing; ", values.size()));
}

std::string Json::text() const { return present_ ? simdjson::minify(Access::element(*this)) : "null"; }

std::string Json::path() const {
  if (!document_) return {};
  std::string result = document_->name;
  const auto addKey = [&](std::string_view key) { result.append(result.empty() ? "" : ".").append(key); };
  // Elements compare in document order, so the target is inside the last child that does not come after it.
  const dom::element target = Access::element(*this);
  for (dom::element place = document_->parsed.root(); place < target;) {
    if (dom::object object; !place.get(object)) {
      std::string_view name;
      for (const auto [key, value] : object) {
        if (target < value) break;
        name = key;
        place = value;
      }
      addKey(name);
    } else {
      std::size_t passed = 0;
      for (const dom::element item : dom::array(place)) {
        if (target < item) break;
        ++passed;
        place = item;
      }
      result += fmt::format("[{}]", passed - 1);
    }
  }
  if (!missingKey_.empty()) addKey(missingKey_);
  return result;
}

}  // namespace farside
