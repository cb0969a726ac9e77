#include "support/device.h"

#include <gmock/gmock.h>

#include <cstring>

#include "gpu/frame_graph.h"
#include "gpu/heap.h"
#include "gpu/transient_pool.h"
#include "support/fixtures.h"

namespace farside::gpu {
namespace {

using test::sharedDevice;
using Words = std::vector<std::uint32_t>;

constexpr Shader kAdd{"add", R"(
@group(0) @binding(0) var<uniform> amount: u32;
@group(0) @binding(1) var<storage, read_write> items: array<u32>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = group.y * groups.x + group.x;
  if index < arrayLength(&items) {
    items[index] += amount + index;
  }
})"};

// Lists the texels of a heap with the layout below, block by block.
constexpr Heap::Layout kLayout{Format::R32Uint, 2, 1, 3, 4};
constexpr Shader kList{"list", R"(
@group(0) @binding(0) var heap: texture_2d_array<u32>;
@group(0) @binding(1) var<storage, read_write> items: array<u32>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3u) {
  let block = group.x / 2u;
  items[group.x] = textureLoad(heap, vec2u(block / 4u % 3u * 2u + group.x % 2u, block % 4u), block / 12u, 0).x;
})"};

class Graph : public testing::Test {
 protected:
  void read(Resource resource, Words& words) {
    graph.read(resource, [&words](const Bytes& bytes) {
      words.resize(bytes.size() / 4);
      std::memcpy(words.data(), bytes.data(), bytes.size());
    });
  }
  void add(Resource& items, std::uint32_t amount, std::uint32_t count) {
    graph.dispatch("add", adder, {{{"amount", graph.upload(bytesOf(amount))}, {"items", items}}}, foldedGrid(count));
  }
  void run() {
    graph.submit();
    sharedDevice().finish();
  }

  Pipeline adder{sharedDevice(), {kAdd}};
  FrameGraph graph{sharedDevice()};
};

TEST_F(Graph, RunsEachOfMoreThan65535GroupsOnce) {
  for (const std::uint32_t count : {1, 65'535, 65'536, 200'003}) {
    Resource items = graph.zeros("items", std::uint64_t{4} * count);
    add(items, 1, count);
    Words words;
    read(items, words);
    run();
    ASSERT_EQ(words.size(), count);
    for (std::uint32_t i = 0; i < count; ++i) ASSERT_EQ(words[i], i + 1);
  }
}

TEST_F(Graph, TransientsShareMemoryButNotContents) {
  constexpr std::uint64_t kBytes = 1 << 20;
  const std::uint64_t before = sharedDevice().allocatedBytes();
  std::uint64_t afterFirstFrame = 0;
  for (std::uint32_t frame = 0; frame < 3; ++frame) {
    Resource last = graph.zeros("link", kBytes);
    for (int link = 0; link < 20; ++link) {
      Resource next = graph.buffer("link", kBytes);
      graph.copy(last, next);
      add(next, frame, 2);
      last = next;
    }
    Words words;
    read(last, words);
    run();
    EXPECT_THAT(std::span(words).first(3), testing::ElementsAre(20 * frame, 20 * frame + 20, 0));
    if (frame == 0) afterFirstFrame = sharedDevice().allocatedBytes();
  }
  EXPECT_LT(afterFirstFrame - before, 8 * kBytes);
  EXPECT_EQ(sharedDevice().allocatedBytes(), afterFirstFrame);
}

TEST_F(Graph, AnImportedBufferKeepsWhatEachFrameWrote) {
  const Buffer kept = sharedDevice().createBuffer("kept", 8);
  for (const std::uint32_t amount : {10, 200}) {
    Resource items = graph.import(kept);
    add(items, amount, 2);
    graph.submit();
  }
  Words words;
  read(graph.import(kept), words);
  run();
  EXPECT_EQ(words, (Words{210, 212}));
}

TEST_F(Graph, ReadsATextureWithoutItsRowPadding) {
  const Texture texture = sharedDevice().createTexture("odd", {Format::R32Uint, 3, 2});
  const Words texels{1, 2, 3, 4, 5, 6};
  sharedDevice().write(texture, {0, 0, 0, 3, 2}, asBytes(texels));
  Words words;
  read(graph.import(texture), words);
  run();
  EXPECT_EQ(words, texels);
}

TEST_F(Graph, AHeapKeepsItsContentsAsItGrows) {
  test::Random random(1);
  Heap heap(sharedDevice(), "blocks", kLayout);
  std::vector<std::pair<Range, Words>> held;
  for (int step = 0; step < 80; ++step) {
    Words blocks(std::size_t{2} * (1 + random.below(15)));
    for (std::uint32_t& word : blocks) word = random.below(1 << 30);
    const std::uint32_t count = asBytes(blocks).size() / heap.blockBytes();
    const Range range = step % 2 == 0 ? heap.reserve(count) : heap.reserveSome(count);
    heap.write(range.first, asBytes(blocks).first(range.count * heap.blockBytes()));
    held.emplace_back(range, blocks);
    if (step % 3 != 2) continue;
    const auto gone = held.begin() + random.below(held.size());
    heap.release(gone->first);
    held.erase(gone);
  }
  const std::uint32_t texels = 24 * heap.texture().shape.layers;
  const Pipeline lister(sharedDevice(), {kList});
  Resource items = graph.buffer("items", std::uint64_t{4} * texels);
  graph.dispatch("list", lister, {{{"heap", graph.import(heap.texture())}, {"items", items}}}, Grid{texels});
  Words words;
  read(items, words);
  run();
  EXPECT_GT(heap.texture().shape.layers, 10);
  for (const auto& [range, blocks] : held) {
    for (std::uint32_t i = 0; i < 2 * range.count; ++i) ASSERT_EQ(words.at(2 * range.first + i), blocks[i]);
  }
}

TEST(Heap, RefusesMoreThanItsLayersHoldAndCarriesOn) {
  Heap heap(sharedDevice(), "blocks", kLayout);
  EXPECT_THROW(heap.reserve(12 * kMaxTextureLayers + 1), Error);
  EXPECT_EQ(heap.reserve(1).first, 0);
}

TEST(TransientPool, LendsOneBufferOnlyToLifetimesThatDoNotTouchAndFreesItWhenIdle) {
  const std::uint64_t before = sharedDevice().allocatedBytes();
  TransientPool pool(sharedDevice());
  const std::uint64_t first = pool.buffer("a", 1000, {0, 2}).id;
  EXPECT_NE(pool.buffer("b", 1000, {2, 3}).id, first);
  EXPECT_EQ(pool.buffer("c", 1000, {3, 4}).id, first);
  pool.endFrame();
  EXPECT_EQ(pool.buffer("a", 1000, {0, 2}).id, first);
  for (std::uint32_t frame = 0; frame < kIdleFramesKept + 2; ++frame) pool.endFrame();
  EXPECT_EQ(sharedDevice().allocatedBytes(), before);
}

TEST(Device, HoldsToItsBudgetAndGetsBackWhatIsFreed) {
  const auto device = test::openDevice({.budgetBytes = 8 << 20});
  Buffer most = device->createBuffer("most", 6 << 20);
  const auto another = [&] { return device->createTexture("the picture", {Format::Rgba8, 1024, 1024}); };
  EXPECT_THAT(another, testing::ThrowsMessage<Error>(testing::HasSubstr("gpu.memory")));
  most = {};
  EXPECT_EQ(another().shape.layerBytes(), 4 << 20);
  EXPECT_EQ(device->allocatedBytes(), 0);
}

TEST(Device, AnUnknownAdapterIsAnError) { EXPECT_THROW(test::openDevice({"no such adapter"}), Error); }

}  // namespace
}  // namespace farside::gpu
