#pragma once

#include <string>
#include <string_view>

namespace farside {

/// The words of a credit that came as HTML, on one line. An image stands as its `alt` or `title`.
std::string plainTextFromHtml(std::string_view html);

}  // namespace farside
