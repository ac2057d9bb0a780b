#pragma once

#include <string>
#include <string_view>
#include <variant>

#include <tactus/assets/importers.hpp>

namespace tactus::importer {

/// A data URI's content, or a relative URI's path. Absolute and network URIs are refused.
Result<std::variant<Bytes, std::string>> decode_uri(std::string_view uri);

}  // namespace tactus::importer
