#include "cosmos/figure.h"

#include "core/hash.h"
#include "core/platform.h"
#include "cosmos/radius_grid.h"
#include "cosmos/seeded_figure.h"
#include "cosmos/shape_model.h"
#include "io/files.h"

namespace farside {

Figure figureOf(BodyId body) {
  const Body& facts = allBodies()[body];
  const std::filesystem::path file = assetFile("figures") / (facts.address + ".bin");
  if (exists(file)) return resampled(decodeFigure(*readFile(file)), kFigureColumns, kFigureRows);

  std::uint64_t seed = 0;
  for (const std::uint8_t letter : asBytes(facts.address)) seed = hashCombine(seed, letter);
  return seededFigure(seed, facts.ellipsoid.radiiM);
}

}  // namespace farside
