#pragma once

#include "core/bytes.h"
#include "cosmos/body.h"
#include "farside/film.h"

namespace farside {

/// A CSV file of cameras, as a drone's log or a spreadsheet has them. Throws Error, naming the line.
Path readPoseTable(ByteView csv, BodyId body);

}  // namespace farside
