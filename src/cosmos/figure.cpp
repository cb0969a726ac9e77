#include "cosmos/figure.h"

#include "core/platform.h"
#include "cosmos/radius_grid.h"
#include "cosmos/seeded_figure.h"
#include "cosmos/shape_model.h"
#include "io/files.h"

namespace farside {

Figure figureOf(BodyId body) {
  const Body& facts = bodyOf(body);
  const std::filesystem::path file = assetFile("figures") / (facts.address + ".bin");
  if (!isGenerated(body) && exists(file)) return resampled(decodeFigure(*readFile(file)), kFigureColumns, kFigureRows);
  return seededFigure(facts.nature.seed, facts.ellipsoid.radiiM);
}

}  // namespace farside
