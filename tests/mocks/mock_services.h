#pragma once

#include <filesystem>
#include <string>

#include "mocks/mock_server.h"

namespace farside::test {

inline const std::string kIonToken = "mock-ion-account-token";
inline const std::string kGoogleKey = "mock-google-api-key";

/// Every token and session that a mock hands out starts with this, so a test can search for leaks.
inline const std::string kPassPrefix = "mock-pass-";

/// Cesium ion, for the account `kIonToken`. Asset 1 is the terrain in `folder`, 3954 its TMS imagery, and 2 its
/// `{z}/{x}/{y}.png` as Bing serves them. 3 and 4 are of other kinds, 404 does not exist, and 2275207 is passed on to
/// `googleUrl`. Any other is the tileset.json in `folder`.
MockServer mockIon(const std::filesystem::path& folder, const Faults& faults = {}, const std::string& googleUrl = "");

/// Google's 3D tiles, for the key `kGoogleKey`. Its root is the tileset.json in `folder`.
MockServer mockGoogle(const std::filesystem::path& folder, const Faults& faults = {});

}  // namespace farside::test
