#include "gpu/pipeline.h"

#include <limits>
#include <vector>

#include "gpu/native.h"

namespace farside::gpu {
namespace {

bool mentions(const Slot& slot, std::string_view word) { return slot.type.contains(word); }

WGPUTextureViewDimension dimensionOf(const Slot& slot) {
  if (mentions(slot, "_3d")) return WGPUTextureViewDimension_3D;
  return mentions(slot, "array") ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D;
}

WGPUBindGroupLayoutEntry layoutEntry(const Slot& slot, WGPUShaderStage stages) {
  WGPUBindGroupLayoutEntry entry{};
  entry.binding = slot.binding;
  entry.visibility = stages;
  switch (slot.kind) {
    case Slot::Kind::Uniform:
      entry.buffer.type = WGPUBufferBindingType_Uniform;
      break;
    case Slot::Kind::ReadBuffer:
      entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage;
      break;
    case Slot::Kind::WriteBuffer:
      entry.buffer.type = WGPUBufferBindingType_Storage;
      break;
    case Slot::Kind::Sampler:
      entry.sampler.type = WGPUSamplerBindingType_Filtering;
      break;
    case Slot::Kind::ReadTexture:
      entry.texture.sampleType = mentions(slot, "u32") ? WGPUTextureSampleType_Uint : WGPUTextureSampleType_Float;
      entry.texture.viewDimension = dimensionOf(slot);
      break;
    case Slot::Kind::WriteTexture:
      entry.storageTexture.access = WGPUStorageTextureAccess_WriteOnly;
      entry.storageTexture.viewDimension = dimensionOf(slot);
      entry.storageTexture.format = nativeFormat(mentions(slot, "rgba16float")  ? Format::Rgba16Float
                                                 : mentions(slot, "rgba32uint") ? Format::Rgba32Uint
                                                 : mentions(slot, "rg32uint")   ? Format::Rg32Uint
                                                 : mentions(slot, "r32uint")    ? Format::R32Uint
                                                                                : Format::Rgba8);
      break;
  }
  return entry;
}

WGPURenderPipeline createGraphics(WGPUDevice device, WGPUPipelineLayout layout,
                                  const WGPUProgrammableStageDescriptor& stage, const Attachments& attachments) {
  WGPUColorTargetState color{};
  color.format = nativeFormat(attachments.color);
  color.writeMask = WGPUColorWriteMask_All;
  WGPUFragmentState fragment{};
  fragment.module = stage.module;
  fragment.entryPoint = stringView("fragment");
  fragment.constantCount = stage.constantCount;
  fragment.constants = stage.constants;
  fragment.targetCount = 1;
  fragment.targets = &color;
  WGPUDepthStencilState depth{};
  depth.format = nativeFormat(Format::Depth32Float);
  depth.depthWriteEnabled = WGPUOptionalBool_True;
  depth.depthCompare = WGPUCompareFunction_GreaterEqual;

  WGPURenderPipelineDescriptor descriptor{};
  descriptor.layout = layout;
  descriptor.vertex.module = stage.module;
  descriptor.vertex.entryPoint = stringView("vertex");
  descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleList;
  descriptor.primitive.frontFace = WGPUFrontFace_CCW;
  descriptor.primitive.cullMode = WGPUCullMode_Back;
  descriptor.depthStencil = attachments.depth ? &depth : nullptr;
  descriptor.multisample.count = 1;
  descriptor.multisample.mask = ~0U;
  descriptor.fragment = &fragment;
  return wgpuDeviceCreateRenderPipeline(device, &descriptor);
}

}  // namespace

struct Pipeline::State {
  Device& device;
  PipelineRecipe recipe;
  std::vector<Slot> slots;
  std::uint64_t id = 0;
  std::once_flag once;
  Compiled compiled;

  void compile() {
    WGPUDevice native = device.native().device.get();
    WGPUShaderSourceWGSL source{};
    source.chain.sType = WGPUSType_ShaderSourceWGSL;
    source.code = stringView(recipe.shader.code);
    WGPUShaderModuleDescriptor moduleDescriptor{};
    moduleDescriptor.nextInChain = &source.chain;
    moduleDescriptor.label = stringView(recipe.shader.name);
    const auto shaderModule = own(wgpuDeviceCreateShaderModule(native, &moduleDescriptor), wgpuShaderModuleRelease);

    const WGPUShaderStage stages =
        recipe.attachments ? WGPUShaderStage_Vertex | WGPUShaderStage_Fragment : WGPUShaderStage_Compute;
    std::vector<WGPUBindGroupLayoutEntry> entries;
    entries.reserve(slots.size());
    for (const Slot& slot : slots) entries.push_back(layoutEntry(slot, stages));
    WGPUBindGroupLayoutDescriptor group{};
    group.entryCount = entries.size();
    group.entries = entries.data();
    compiled.layout = own(wgpuDeviceCreateBindGroupLayout(native, &group), wgpuBindGroupLayoutRelease);
    WGPUBindGroupLayout groupLayout = compiled.layout.get();
    WGPUPipelineLayoutDescriptor layoutDescriptor{};
    layoutDescriptor.bindGroupLayoutCount = 1;
    layoutDescriptor.bindGroupLayouts = &groupLayout;
    const auto layout = own(wgpuDeviceCreatePipelineLayout(native, &layoutDescriptor), wgpuPipelineLayoutRelease);

    WGPUConstantEntry constant{};
    constant.key = stringView(recipe.enabled);
    constant.value = 1;
    WGPUComputePipelineDescriptor descriptor{};
    descriptor.label = moduleDescriptor.label;
    descriptor.layout = layout.get();
    descriptor.compute.module = shaderModule.get();
    descriptor.compute.entryPoint = stringView("main");
    descriptor.compute.constantCount = recipe.enabled.empty() ? 0 : 1;
    descriptor.compute.constants = &constant;
    if (recipe.attachments) {
      compiled.graphics =
          own(createGraphics(native, layout.get(), descriptor.compute, *recipe.attachments), wgpuRenderPipelineRelease);
    } else {
      compiled.compute = own(wgpuDeviceCreateComputePipeline(native, &descriptor), wgpuComputePipelineRelease);
    }
  }
};

Pipeline::Pipeline(Device& device, const PipelineRecipe& recipe)
    : state_(new State{device, recipe, slotsOf(recipe.shader), ++device.native().lastId}) {}

// Waits for a worker that is compiling, and stops one that has not begun from touching the device later.
Pipeline::~Pipeline() {
  std::call_once(state_->once, [] {});
  state_->compiled = {};
}

void Pipeline::prepare(Executor& executor) const {
  executor.submit(std::numeric_limits<double>::lowest(),
                  [state = state_] { std::call_once(state->once, &State::compile, state.get()); });
}

const Pipeline::Compiled& Pipeline::compiled() const {
  std::call_once(state_->once, &State::compile, state_.get());
  return state_->compiled;
}

std::string_view Pipeline::name() const { return state_->recipe.shader.name; }
std::span<const Slot> Pipeline::slots() const { return state_->slots; }
std::uint64_t Pipeline::id() const { return state_->id; }

}  // namespace farside::gpu
