#pragma once

#include <memory>

#include "core/job_pool.h"
#include "farside/inspection.h"
#include "io/fetcher.h"
#include "space/ellipsoid.h"

namespace farside {

/// Reads all of a source. Blocks until done, so `executor` must run its jobs on other threads or at once.
Inspection inspectSource(const Source& source, std::shared_ptr<Fetcher> fetcher, const Ellipsoid& body,
                         Executor& executor);

}  // namespace farside
