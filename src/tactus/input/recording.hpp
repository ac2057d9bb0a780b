#pragma once

#include <cstdint>
#include <fstream>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tactus/input/bindings.hpp>
#include <tactus/input/players.hpp>

namespace tactus {

/// It rises with each release whose engine gives other states for the same input, so that a replay can tell that from
/// a fault in the game.
inline constexpr std::uint32_t simulation_version = 3;

/// How a recorded run began.
struct RecordingHeader {
    std::uint64_t seed = 0;
    std::uint32_t tick_rate = 0;
    /// After `setup`.
    std::uint64_t state_hash = 0;
    std::uint32_t simulation = simulation_version;
};

/// The input of every tick of a run, with the state hash after each. See docs/internals/formats.md.
class Recording {
public:
    static constexpr std::uint32_t version = 3;
    static constexpr std::uintmax_t largest_file = std::uintmax_t{256} << 20;

    /// Checks the whole file. The error names it and the cause.
    static Result<Recording> load(const std::string& file);

    const RecordingHeader& header() const { return header_; }
    std::uint64_t ticks() const { return ticks_; }
    /// False when the recording program died, or the file was cut. The whole ticks that it has are good.
    bool complete() const { return complete_; }

    struct Tick : detail::TickInput {
        /// Those in force, which last from tick to tick.
        Bindings bindings;
        std::uint64_t state_hash = 0;
    };
    /// Call it at most `ticks` times. The result is good until the next call.
    const Tick& next();

private:
    std::string bytes_;
    std::size_t position_ = 0;
    RecordingHeader header_;
    std::uint64_t ticks_ = 0;
    bool complete_ = false;
    Tick tick_;
};

/// Writes a Recording as it goes.
class Recorder {
public:
    static Result<Recorder> open(const std::string& file, const RecordingHeader& header);

    /// `bindings` are those that were in force at the tick's start.
    void add_tick(std::span<const InputEvent> events, const Bindings& bindings, std::uint64_t state_hash,
                  const std::optional<std::vector<detail::PlayerSample>>& players = {});
    /// Marks the recording as complete, and says whether all of it could be written.
    Result<> close();

private:
    std::string file_, buffer_;
    std::ofstream stream_;
    std::optional<Bindings> written_bindings_;
};

}  // namespace tactus
