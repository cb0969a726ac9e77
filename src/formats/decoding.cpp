#include "formats/decoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "io/url.h"

namespace farside {
namespace {

constexpr std::uint64_t kMaxDecodedBytes = std::uint64_t{4} << 30;
constexpr std::ptrdiff_t kMaxProblemsOfASeverity = 50;
// Naming a field takes a search of the JSON, so a file of nothing but faults would take quadratic time.
constexpr std::size_t kMaxFaults = 1000;

}  // namespace

void Decoding::request(std::string_view uri) {
  if (!isDataUrl(uri) && !attachments_.contains(std::string(uri))) result_.missingUris.emplace_back(uri);
}

ByteView Decoding::load(std::string_view uri, Json where) {
  if (isDataUrl(uri)) {
    Result<Bytes> bytes = decodeDataUrl(uri);
    if (!bytes) where.fail(bytes.error().message());
    return keep(*std::move(bytes));
  }
  const auto file = attachments_.find(std::string(uri));
  if (file == attachments_.end()) where.fail("the file was not supplied");
  if (!file->second) where.fail(file->second.error().what());
  return *file->second;
}

void Decoding::spend(std::uint64_t count, std::size_t sizeEach) {
  if (count > (kMaxDecodedBytes - spentBytes_) / sizeEach) {
    throw Error("", fmt::format("decoding it would take over {} GiB; split it into tiles", kMaxDecodedBytes >> 30));
  }
  spentBytes_ += count * sizeEach;
}

std::vector<std::uint32_t> Decoding::readWholeNumbers(const NumberArray& array) {
  std::vector<std::uint32_t> values = allocate<std::uint32_t>(array.count());
  array.readWholeNumbers(values.data());
  return values;
}

std::vector<std::uint32_t> Decoding::readFeatureIds(const std::optional<NumberArray>& rows, std::size_t firstRow,
                                                    std::size_t count, FeatureRange range) {
  std::vector<std::uint32_t> ids = rows ? readWholeNumbers(*rows) : allocate<std::uint32_t>(count);
  if (!rows) std::ranges::iota(ids, static_cast<std::uint32_t>(firstRow));
  for (std::uint32_t& id : ids) id = id < range.count ? range.first + id : kNoFeature;
  return ids;
}

bool Decoding::hasRoomFor(Problem::Severity severity) const {
  return std::ranges::count(result_.problems, severity, &Problem::severity) < kMaxProblemsOfASeverity;
}

void Decoding::addProblem(Problem::Severity severity, const std::string& where, std::string message) {
  Problem problem{severity, scope_ + (scope_.empty() || where.empty() ? "" : ".") + where, std::move(message)};
  if (hasRoomFor(severity) && std::ranges::count(result_.problems, problem) == 0) {
    result_.problems.push_back(std::move(problem));
  }
}

void Decoding::report(Problem::Severity severity, const Error& fault) {
  if (++faults_ > kMaxFaults) {
    const Problem& first = result_.problems.front();
    throw Error(first.where, fmt::format("{} (the first of over {} faults)", first.message, kMaxFaults));
  }
  addProblem(severity, fault.where(), fault.message());
}

void Decoding::warn(Json where, std::string message) {
  if (hasRoomFor(Problem::Severity::Warning)) addProblem(Problem::Severity::Warning, where.path(), std::move(message));
}

DecodedContent Decoding::finish() && {
  if (waitsForFiles()) {
    std::vector<std::string>& uris = result_.missingUris;
    std::ranges::sort(uris);
    uris.erase(std::ranges::unique(uris).begin(), uris.end());
    return {.missingUris = std::move(uris)};
  }
  std::erase_if(model().meshes, [](const Mesh& mesh) { return mesh.primitives.empty() || mesh.instances.empty(); });
  // An empty tile takes its parent's place and a failed one does not, so the two must not be confused.
  const auto error = std::ranges::find(result_.problems, Problem::Severity::Error, &Problem::severity);
  if (model().meshes.empty() && error != result_.problems.end()) throw Error(error->where, error->message);
  if (features_.size() > 0) model().features = std::make_shared<const FeatureTable>(std::move(features_));
  return std::move(result_);
}

}  // namespace farside
