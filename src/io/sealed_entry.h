#pragma once

#include <optional>
#include <string_view>

#include "io/cache_rules.h"

// A body can hold secrets that no rule recognises, such as signed links to other files. So an entry goes to disk
// encrypted under its own name, which is never stored: only someone who could ask the server for it can read it.
// The cipher's tag also catches damage, which SQLite does not look for in a blob.
namespace farside {

/// What to file an entry under. It gives away neither the name nor the key.
Bytes labelOf(std::string_view name);

Bytes seal(std::string_view name, const CacheEntry& entry);

/// Nothing if the bytes are damaged, or were sealed under another name.
std::optional<CacheEntry> unseal(std::string_view name, ByteView sealed);

}  // namespace farside
