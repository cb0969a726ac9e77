#include "gpu/transient_pool.h"

#include <algorithm>
#include <bit>

namespace farside::gpu {
namespace {

// Sizes that follow the scene change every frame. Steps keep them from needing a new buffer each time.
std::uint64_t sizeClass(std::uint64_t bytes) {
  constexpr std::uint64_t kStepBytes = 1 << 20;
  return bytes < kStepBytes ? std::bit_ceil(std::max<std::uint64_t>(bytes, 256))
                            : divideUp(bytes, kStepBytes) * kStepBytes;
}

}  // namespace

bool TransientPool::Entry::lend(Schedule::Lifetime lifetime) {
  const auto overlaps = [&](Schedule::Lifetime loan) {
    return loan.firstPass <= lifetime.lastPass && lifetime.firstPass <= loan.lastPass;
  };
  if (std::ranges::any_of(loans, overlaps)) return false;
  loans.push_back(lifetime);
  return true;
}

Buffer TransientPool::buffer(std::string_view label, std::uint64_t sizeBytes, Schedule::Lifetime lifetime) {
  for (Entry& entry : entries_) {
    if (entry.buffer.sizeBytes == sizeClass(sizeBytes) && entry.lend(lifetime)) return entry.buffer;
  }
  return entries_.emplace_back(Entry{device_.createBuffer(label, sizeClass(sizeBytes)), {}, {lifetime}}).buffer;
}

Texture TransientPool::texture(std::string_view label, const TextureShape& shape, Schedule::Lifetime lifetime) {
  for (Entry& entry : entries_) {
    if (entry.texture.handle && entry.texture.shape == shape && entry.lend(lifetime)) return entry.texture;
  }
  return entries_.emplace_back(Entry{{}, device_.createTexture(label, shape), {lifetime}}).texture;
}

void TransientPool::endFrame() {
  for (Entry& entry : entries_) {
    entry.idleFrames = entry.loans.empty() ? entry.idleFrames + 1 : 0;
    entry.loans.clear();
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.idleFrames > kIdleFramesKept; });
}

}  // namespace farside::gpu
