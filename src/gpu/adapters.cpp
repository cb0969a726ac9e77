#include <algorithm>
#include <array>
#include <charconv>
#include <tuple>

#include "gpu/native.h"

namespace farside::gpu {
namespace {

constexpr std::array<std::string_view, 4> kKindsBestFirst = {"discrete", "integrated", "other", "software"};

Adapter describe(WGPUAdapter adapter) {
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(adapter, &info);
  Adapter described{toString(info.device), toString(info.description)};
  described.backend = info.backendType == WGPUBackendType_Metal   ? "metal"
                      : info.backendType == WGPUBackendType_D3D12 ? "d3d12"
                                                                  : "vulkan";
  described.kind = info.adapterType == WGPUAdapterType_DiscreteGPU     ? "discrete"
                   : info.adapterType == WGPUAdapterType_IntegratedGPU ? "integrated"
                   : info.adapterType == WGPUAdapterType_CPU           ? "software"
                                                                       : "other";
  wgpuAdapterInfoFreeMembers(info);
  return described;
}

// A system's own software device may be years older than ours, and Mesa 22 silently cuts long loops short.
int softwareMesaVersion(const Adapter& adapter) {
  constexpr std::string_view kPrefix = "Mesa ";
  int major = 0;
  if (adapter.kind == "software" && adapter.driver.starts_with(kPrefix)) {
    std::from_chars(adapter.driver.data() + kPrefix.size(), adapter.driver.data() + adapter.driver.size(), major);
  }
  return major;
}

}  // namespace

std::shared_ptr<WGPUInstanceImpl> createInstance() {
  WGPUInstanceExtras extras{};
  extras.chain.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras);
  extras.backends = WGPUInstanceBackend_Primary;
  // Naming any flag drops the default ones, which add a checking dispatch before every indirect one.
  extras.flags = WGPUInstanceFlag_DiscardHalLabels;
  WGPUInstanceDescriptor descriptor{};
  descriptor.nextInChain = &extras.chain;
  return own(wgpuCreateInstance(&descriptor), wgpuInstanceRelease);
}

std::vector<RankedAdapter> rankAdapters(WGPUInstance instance) {
  std::vector<WGPUAdapter> handles(wgpuInstanceEnumerateAdapters(instance, nullptr, nullptr));
  wgpuInstanceEnumerateAdapters(instance, nullptr, handles.data());
  std::vector<RankedAdapter> adapters;
  adapters.reserve(handles.size());
  for (WGPUAdapter handle : handles) adapters.push_back({own(handle, wgpuAdapterRelease), describe(handle)});
  std::ranges::stable_sort(adapters, {}, [](const RankedAdapter& adapter) {
    return std::tuple(std::ranges::find(kKindsBestFirst, adapter.description.kind),
                      -softwareMesaVersion(adapter.description));
  });
  return adapters;
}

}  // namespace farside::gpu

namespace farside {

std::vector<Adapter> listAdapters() {
  const auto instance = gpu::createInstance();
  std::vector<Adapter> adapters;
  for (const gpu::RankedAdapter& adapter : gpu::rankAdapters(instance.get())) adapters.push_back(adapter.description);
  return adapters;
}

}  // namespace farside
