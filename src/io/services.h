#pragma once

#include <string>
#include <string_view>

#include "io/session.h"
#include "io/transport.h"
#include "io/url.h"

namespace farside {

/// `path` below the URL that a setting gives, or below the real host if the setting is empty.
Url serviceUrl(std::string_view setting, std::string_view realHost, std::string_view path);

/// `asset` is a number or a well-known name. `headers` go to ion's own host. Throws Error.
Access ionAccess(std::string_view asset, const Headers& headers, const TransportSettings& settings,
                 Downloader& downloader);

/// `address` is `google`, or the URL of Google's root. Throws Error.
Access googleAccess(const std::string& address, const Headers& headers, const TransportSettings& settings,
                    Downloader& downloader);

bool isGoogleRoot(const Url& url);

/// Whether Google's terms cover what is at `url`.
bool isFromGoogle(const Url& url);

}  // namespace farside
