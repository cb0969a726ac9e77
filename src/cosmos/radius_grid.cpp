#include "cosmos/radius_grid.h"

namespace farside {
namespace {

/// Columns wrap round, and a row past a pole is one on the far side of it. The number of columns is even.
double sampleM(const Figure& figure, int column, int row) {
  const int columns = static_cast<int>(figure.columns);
  const int lastRow = static_cast<int>(figure.rows) - 1;
  if (row < 0 || row > lastRow) {
    row = row < 0 ? -row : 2 * lastRow - row;
    column += columns / 2;
  }
  return figure.radiiM[row * columns + (column + columns) % columns];
}

/// `valueAt` gives the values at whole numbers.
template <class ValueAt>
double catmullRom(double position, ValueAt valueAt) {
  const int i = static_cast<int>(position);
  const double t = position - i;
  const double a = valueAt(i - 1);
  const double b = valueAt(i);
  const double c = valueAt(i + 1);
  const double d = valueAt(i + 2);
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

std::vector<glm::dvec3> samplePointsM(const Figure& figure) {
  std::vector<glm::dvec3> points = sampleDirections(figure);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] *= figure.radiiM[i];
  return points;
}

}  // namespace

double Figure::radiusM(const glm::dvec3& direction) const {
  const double x = (std::atan2(direction.y, direction.x) + kPi) / (2 * kPi) * columns;
  const double y = std::atan2(std::hypot(direction.x, direction.y), direction.z) / kPi * (rows - 1);
  const int column = static_cast<int>(x);
  const int row = static_cast<int>(y);
  const auto along = [&](int at) {
    return std::lerp(sampleM(*this, column, at), sampleM(*this, column + 1, at), x - column);
  };
  return std::lerp(along(row), along(row + 1), y - row);
}

std::vector<glm::dvec3> sampleDirections(const Figure& figure) {
  std::vector<glm::dvec2> meridians;
  for (std::uint32_t column = 0; column < figure.columns; ++column) {
    const double longitude = 2 * kPi * column / figure.columns - kPi;
    meridians.emplace_back(std::cos(longitude), std::sin(longitude));
  }
  std::vector<glm::dvec3> directions;
  directions.reserve(figure.columns * figure.rows);
  for (std::uint32_t row = 0; row < figure.rows; ++row) {
    const double colatitude = kPi * row / (figure.rows - 1);
    // Exactly zero at both poles, so that all of a pole's samples agree.
    const double across = row == figure.rows - 1 ? 0 : std::sin(colatitude);
    const double up = std::cos(colatitude);
    for (const glm::dvec2& meridian : meridians) directions.emplace_back(meridian * across, up);
  }
  return directions;
}

double volumeM3(const Figure& figure) {
  const std::vector<glm::dvec3> points = samplePointsM(figure);
  const std::size_t columns = figure.columns;
  double sum = 0;
  for (std::size_t west = 0; west + columns < points.size(); ++west) {
    const std::size_t east = west - west % columns + (west + 1) % columns;
    sum += glm::dot(glm::cross(points[east + columns], points[west]), points[west + columns] - points[east]);
  }
  return sum / 6;
}

glm::dvec3 halfExtentsM(const Figure& figure) {
  glm::dvec3 low(0);
  glm::dvec3 high(0);
  for (const glm::dvec3& point : samplePointsM(figure)) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  return (high - low) / 2.0;
}

Figure resampled(const Figure& figure, std::uint32_t columns, std::uint32_t rows) {
  Figure wide{columns, figure.rows, {}, figure.isMeasured};
  for (int row = 0; row < static_cast<int>(figure.rows); ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const double x = static_cast<double>(column) * figure.columns / columns;
      wide.radiiM.push_back(static_cast<float>(catmullRom(x, [&](int at) { return sampleM(figure, at, row); })));
    }
  }
  Figure result{columns, rows, {}, figure.isMeasured};
  result.radiiM.reserve(columns * rows);
  for (std::uint32_t row = 0; row < rows; ++row) {
    const double y = static_cast<double>(row) * (figure.rows - 1) / (rows - 1);
    for (int column = 0; column < static_cast<int>(columns); ++column) {
      result.radiiM.push_back(static_cast<float>(catmullRom(y, [&](int at) { return sampleM(wide, column, at); })));
    }
  }
  return result;
}

}  // namespace farside
