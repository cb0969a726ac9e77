#pragma once

#include "engine/sources.h"
#include "render/ground_pass.h"

namespace farside {

/// Decides whether the active body is a sphere or a ground, and carries its patches to the device.
class GroundDriver {
 public:
  GroundDriver(Sources& sources, GroundPass& pass, const Options& options);

  /// Chooses and evicts. Nothing may be part-way through its upload.
  void update(const Heavens& heavens, const Lens& lens, std::optional<double> clockS);
  /// Gives the heavens what was last chosen.
  void describe(Heavens& heavens) const;
  /// The next update starts from nothing.
  void forget() {
    terrain_ = nullptr;
    choice_ = nullptr;
  }
  /// False if nothing has arrived.
  bool startNextUpload();

  bool isComplete() const { return choice_ == nullptr || choice_->isComplete; }
  /// Of the camera over the ground, where there is one. Under it, the sphere is drawn instead.
  std::optional<double> clearanceM() const { return choice_ != nullptr ? choice_->clearanceM : std::nullopt; }
  GroundCounts counts() const;
  std::vector<Problem> missing() const;
  std::vector<Credit> credits() const;
  /// Of the overlays that are drawn.
  std::vector<Legend> legends() const;

 private:
  bool isDrawn() const { return clearanceM().value_or(-1) >= 0; }

  Sources& sources_;
  GroundPass& pass_;
  const Options& options_;
  /// Its jobs wait on disks and servers, so it has more threads than there are cores. It starts on first use.
  std::optional<JobPool> pool_;
  std::shared_ptr<const Terrain> terrain_;
  std::optional<PatchChooser> chooser_;
  const GroundChoice* choice_ = nullptr;
  double slopeWeight_ = 1;
};

}  // namespace farside
