#include "farside/data.h"

namespace farside {

std::vector<Source> installedSources(std::string_view) { return {}; }

}  // namespace farside
