#include "gpu/shader.h"

#include <charconv>

namespace farside::gpu {
namespace {

Slot::Kind kindOf(std::string_view space, std::string_view type) {
  if (space.starts_with("<uniform")) return Slot::Kind::Uniform;
  if (space.starts_with("<storage, read_write")) return Slot::Kind::WriteBuffer;
  if (space.starts_with("<storage")) return Slot::Kind::ReadBuffer;
  if (type == "sampler") return Slot::Kind::Sampler;
  return type.starts_with("texture_storage") ? Slot::Kind::WriteTexture : Slot::Kind::ReadTexture;
}

}  // namespace

std::vector<Slot> slotsOf(const Shader& shader) {
  constexpr std::string_view kOpening = "\n@group(0) @binding(";
  std::vector<Slot> slots;
  std::string_view rest = shader.code;
  for (std::size_t at = rest.find(kOpening); at != std::string_view::npos; at = rest.find(kOpening)) {
    rest.remove_prefix(at + kOpening.size());
    const std::string_view declaration = rest.substr(0, rest.find(';'));
    const std::size_t colon = declaration.find(": ");
    const std::size_t name = declaration.rfind(' ', colon) + 1;
    Slot& slot = slots.emplace_back();
    std::from_chars(declaration.data(), declaration.data() + declaration.size(), slot.binding);
    slot.name = declaration.substr(name, colon - name);
    slot.type = declaration.substr(colon + 2);
    slot.kind = kindOf(declaration.substr(declaration.find("var") + 3), slot.type);
  }
  return slots;
}

}  // namespace farside::gpu
