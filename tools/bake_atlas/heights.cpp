#include "heights.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/units.h"
#include "cosmos/asset_table.h"
#include "cosmos/body.h"
#include "formats/binary.h"
#include "ground/splines.h"
#include "io/files.h"
#include "recipes.h"

namespace farside::bake {
namespace {

/// From a file that ends in big-endian floats, row by row from the south, with 180° W in `antimeridianColumn`.
HeightNodes readNodes(const Path& path, int columns, int antimeridianColumn) {
  HeightNodes nodes{columns};
  const std::size_t size = sizeof(float) * columns * nodes.rows();
  const Bytes file = *readFile(path);
  const ByteView grid = slice(file, file.size() - size, size, "the grid");
  for (int y = nodes.rows() - 1; y >= 0; --y) {
    for (int x = 0; x < columns; ++x) {
      std::uint32_t bits = 0;
      for (const std::uint8_t byte : grid.subspan(4 * (y * columns + (x + antimeridianColumn) % columns), 4)) {
        bits = bits << 8 | byte;
      }
      nodes.heightsM.push_back(std::bit_cast<float>(bits));
    }
  }
  return nodes;
}

/// Towards the poles the nodes crowd together. This evens out each row over a cell's height, and each pole altogether.
HeightNodes evenedAlongRows(const HeightNodes& nodes) {
  HeightNodes even = nodes;
  const int columns = nodes.columns;
  for (int y = 0; y < nodes.rows(); ++y) {
    const double width = std::min<double>(columns, 1 / std::abs(std::sin(kPi * y / (nodes.rows() - 1))));
    if (width < 2) continue;
    const int reach = static_cast<int>(width / 2);
    for (int x = 0; x < columns; ++x) {
      double sumM = 0;
      for (int i = -reach; i <= reach; ++i) {
        sumM += (std::abs(i) == reach ? 0.5 : 1) * nodes.heightsM[y * columns + (x + i + columns) % columns];
      }
      even.heightsM[y * columns + x] = static_cast<float>(sumM / (2 * reach));
    }
  }
  return even;
}

HeightNodes halved(const HeightNodes& nodes) {
  HeightNodes half{nodes.columns / 2};
  for (int y = 0; y < half.rows(); ++y) {
    for (int x = 0; x < half.columns; ++x) {
      float sumM = 0;
      for (int j = -1; j <= 1; ++j) {
        const float* row = &nodes.heightsM[std::clamp(2 * y + j, 0, nodes.rows() - 1) * nodes.columns];
        sumM += (j == 0 ? 2.0F : 1.0F) *
                (row[(2 * x + nodes.columns - 1) % nodes.columns] + 2 * row[2 * x] + row[2 * x + 1]);
      }
      half.heightsM.push_back(sumM / 16);
    }
  }
  return half;
}

/// Between the middle two of four nodes. It keeps ridges sharp, and never overshoots.
float midway(const glm::vec4& heightsM) {
  const auto [lowM, highM] = std::minmax(heightsM.y, heightsM.z);
  return std::clamp(glm::dot(catmullRomWeights(0.5F), heightsM), lowM, highM);
}

struct Harmonic {
  int degree;
  int order;
  double cosine;
  double sine;
};

/// Fully normalised, as geodesy has it.
double legendre(const Harmonic& term, double sinLatitude) {
  const int n = term.degree;
  const int m = term.order;
  const double norm = (m == 0 ? 1 : 2) * (2 * n + 1) * std::tgamma(n - m + 1) / std::tgamma(n + m + 1);
  const double cosLatitude = std::sqrt(1 - sinLatitude * sinLatitude);
  double before = 0;
  double value = 1;
  for (int k = 1; k <= m; ++k) value *= (2 * k - 1) * cosLatitude;
  for (int k = m + 1; k <= n; ++k) {
    before = std::exchange(value, ((2 * k - 1) * sinLatitude * value - (k + m - 1) * before) / (k - m));
  }
  return std::sqrt(norm) * value;
}

}  // namespace

// ETOPO5's land lies a cell and a half too far west and half a cell too far north, against both SRTM and ETOPO 2022.
// Its deep sea is in place.
HeightNodes readEtopo5(const Path& path) {
  constexpr float kShelfEdgeM = -200;
  const HeightNodes given = readNodes(path, 4320, 2160);
  const int columns = given.columns;
  HeightNodes moved = given;
  for (int y = 2; y + 1 < given.rows(); ++y) {
    for (int x = 0; x < columns; ++x) {
      const auto row = [&](int down) {
        const auto at = [&](int east) { return given.heightsM[(y + down) * columns + (x + east + columns) % columns]; };
        return midway({at(-3), at(-2), at(-1), at(0)});
      };
      const float landM = midway({row(-2), row(-1), row(0), row(1)});
      float& heightM = moved.heightsM[y * columns + x];
      if (std::max(landM, heightM) > kShelfEdgeM) heightM = landM;
    }
  }
  return moved;
}

void bakeGeoid(const Path& egm96, const Path& out) {
  const HeightNodes nodes = readNodes(egm96, 1440, 0);
  GlobeGrid::write(out, {&nodes, 1}, {.stepMm = 20});
}

void bakeEarthHeights(const Path& etopo5, const Path& out) {
  std::vector<HeightNodes> levels = {readEtopo5(etopo5)};
  while (levels.size() < kHeightLevels) levels.push_back(halved(levels.back()));
  for (HeightNodes& nodes : levels) nodes = evenedAlongRows(nodes);
  GlobeGrid::write(out, levels, {.stepMm = 3000, .stepsUp = 100, .stepsDown = 1});
}

void bakeAreoid(const Path& gravity, const Path& out) {
  constexpr double kGmM3PerS2 = 42'828.371901e9;
  constexpr double kReferenceM = 3'397'000;
  constexpr double kSpinRadPerS = 7.088218e-5;
  // MOLA's areoid is the level surface with this mean radius at the equator (Smith and others 2001).
  constexpr double kEquatorM = 3'396'000;

  std::vector<Harmonic> terms;
  for (AssetTable table(gravity, "degree,coefficients"); table.nextRow();) {
    const auto degree = static_cast<int>(table.number());
    for (int order = 0; order <= degree; ++order) {
      terms.push_back({degree, order, table.number() * 1e-8, order == 0 ? 0 : table.number() * 1e-8});
    }
  }
  HeightNodes nodes{180};
  const auto placeAt = [&](int x, int y) {
    return Geodetic{kPi / 2 - 2 * kPi * y / nodes.columns, 2 * kPi * x / nodes.columns - kPi};
  };
  const auto potential = [&](const Geodetic& place, double radiusM) {
    double sum = 1;
    for (const Harmonic& term : terms) {
      const double angle = term.order * place.longitudeRad;
      sum += std::pow(kReferenceM / radiusM, term.degree) * legendre(term, std::sin(place.latitudeRad)) *
             (term.cosine * std::cos(angle) + term.sine * std::sin(angle));
    }
    return kGmM3PerS2 / radiusM * sum + std::pow(kSpinRadPerS * radiusM * std::cos(place.latitudeRad), 2) / 2;
  };
  double level = 0;
  for (int x = 0; x < nodes.columns; ++x) level += potential(placeAt(x, nodes.rows() / 2), kEquatorM) / nodes.columns;

  const Ellipsoid& ellipsoid = bodyOf(findBody("mars").value_or(0)).ellipsoid;
  for (int y = 0; y < nodes.rows(); ++y) {
    for (int x = 0; x < nodes.columns; ++x) {
      const double baseM = ellipsoid.radiusM(upAt(placeAt(x, y)));
      double radiusM = baseM;
      for (int step = 0; step < 3; ++step) radiusM *= potential(placeAt(x, y), radiusM) / level;
      nodes.heightsM.push_back(static_cast<float>(radiusM - baseM));
    }
  }
  GlobeGrid::write(out, {&nodes, 1}, {.stepMm = 250});
}

}  // namespace farside::bake
