#pragma once

#include <string>

#include <tactus/core/error.hpp>

namespace tactus {
class World;
}

namespace tactus::detail {

class FrameLedger;

/// The JSON that `--report` asks for. docs/running.md lists its fields.
Result<> write_report(const World& world, const FrameLedger& ledger, const std::string& file);

}  // namespace tactus::detail
