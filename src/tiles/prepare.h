#pragma once

#include "formats/packed_model.h"
#include "tiles/loader.h"

namespace farside {

/// A model that is ready for the GPU, and what stays behind when it goes there.
struct Prepared {
  PackedModel packed;
  float pointSpacingM = 0;
  std::string copyright;
  std::shared_ptr<const FeatureTable> features;
};

/// Packs the model that `link` led to, with its apron. Safe from any thread.
Prepared prepare(Model model, const Link& link);

}  // namespace farside
