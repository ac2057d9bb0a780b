#include <bit>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <utility>

#include <tactus/core/files.hpp>
#include <tactus/input/recording.hpp>

namespace tactus {
namespace {

static_assert(std::endian::native == std::endian::little, "a recording's numbers are copied as they lie");

constexpr std::string_view recording_magic = "TACTUSIN";
constexpr char tick_tag = 'T', bindings_tag = 'B', players_tag = 'P', end_tag = 'E';
constexpr std::uint32_t most_actions = 1024;

template <class... Numbers>
void put(std::string& bytes, Numbers... numbers) {
    (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
}

void put_control(std::string& bytes, Control control) { put(bytes, control.kind, control.code, control.gamepad); }

void put_bindings(std::string& bytes, const Bindings& bindings) {
    put(bytes, bindings_tag, bindings.stick_dead_zone.inner, bindings.stick_dead_zone.outer,
        bindings.trigger_dead_zone.inner, bindings.trigger_dead_zone.outer,
        static_cast<std::uint32_t>(bindings.actions().size()));
    for (const Bindings::Action& action : bindings.actions()) {
        put(bytes, static_cast<std::uint32_t>(action.name.size()));
        bytes += action.name;
        put(bytes, static_cast<std::uint32_t>(action.bindings.size()));
        for (const Binding& binding : action.bindings) {
            put_control(bytes, binding.control);
            put(bytes, binding.scale);
        }
    }
}

void put_players(std::string& bytes, std::span<const detail::PlayerSample> players) {
    put(bytes, players_tag, static_cast<std::uint8_t>(players.size()));
    for (const detail::PlayerSample& sample : players) {
        put(bytes, static_cast<std::uint8_t>(sample.player), sample.mouse_motion.x, sample.mouse_motion.y);
        for (const auto* values : {&sample.actions, &sample.signals}) {
            put(bytes, static_cast<std::uint32_t>(values->size()));
            for (const auto& [id, value, tapped] : *values) put(bytes, id, value, tapped);
        }
    }
}

/// Reads a recording's bytes. No count in them is trusted: memory grows only with what has really been read.
class RecordingReader {
public:
    struct Cut {};
    struct Damaged {
        std::string_view what;
    };

    RecordingReader(std::string_view bytes, std::size_t& position) : bytes_(bytes), position_(position) {}

    std::string_view take(std::size_t size) {
        if (size > bytes_.size() - position_) throw Cut{};
        return bytes_.substr(std::exchange(position_, position_ + size), size);
    }

    template <class Number>
    Number get() {
        Number number{};
        take(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
        if constexpr (std::is_floating_point_v<Number>) require(std::isfinite(number), "a number that is not finite");
        return number;
    }

    /// False at the recording's end.
    bool read_tick(Recording::Tick& tick) {
        auto tag = get<char>();
        if (tag == end_tag) return false;
        if (tag == bindings_tag) {
            tick.bindings = read_bindings();
            tag = get<char>();
        }
        tick.players.reset();
        if (tag == players_tag) {
            tick.players = read_players();
            tag = get<char>();
        }
        require(tag == tick_tag, "an unknown kind of block");
        tick.events.clear();
        for (auto count = get<std::uint32_t>(); count > 0; --count) tick.events.push_back(read_event());
        tick.state_hash = get<std::uint64_t>();
        return true;
    }

private:
    static void require(bool holds, std::string_view otherwise) {
        if (!holds) throw Damaged{otherwise};
    }

    Control read_control() {
        Control control;
        control.kind = get<Control::Kind>();
        control.code = get<std::uint8_t>();
        control.gamepad = get<std::int8_t>();
        require(control.kind <= Control::Kind::gamepad_axis && control.valid(), "an unknown control");
        return control;
    }

    InputEvent read_event() {
        using enum InputEvent::Kind;
        const InputEvent event{get<InputEvent::Kind>(),
                               read_control(),
                               get<std::uint32_t>(),
                               {get<float>(), get<float>()},
                               {get<float>(), get<float>()}};
        const bool plugging = event.kind == gamepad_connected || event.kind == gamepad_disconnected;
        const bool on_a_gamepad = event.control.kind >= Control::Kind::gamepad_button;
        require(event.kind <= drive && !(plugging && event.id >= max_gamepads) &&
                    !(on_a_gamepad && event.control.gamepad == any_gamepad) &&
                    (event.kind != axis || event.control.kind == Control::Kind::gamepad_axis),
                "an impossible event");
        return event;
    }

    std::vector<detail::PlayerSample> read_players() {
        std::vector<detail::PlayerSample> players;
        for (auto left = get<std::uint8_t>(); left > 0; --left) {
            detail::PlayerSample sample{.player = get<std::uint8_t>(), .mouse_motion = {get<float>(), get<float>()}};
            for (auto* values : {&sample.actions, &sample.signals}) {
                for (auto count = get<std::uint32_t>(); count > 0; --count)
                    values->push_back({get<std::uint32_t>(), get<float>(), get<std::uint8_t>() != 0});
            }
            require(sample.fault().empty() && (players.empty() || players.back().player < sample.player),
                    "an impossible player");
            players.push_back(std::move(sample));
        }
        return players;
    }

    Bindings read_bindings() {
        Bindings bindings;
        bindings.stick_dead_zone = {get<float>(), get<float>()};
        bindings.trigger_dead_zone = {get<float>(), get<float>()};
        auto actions = get<std::uint32_t>();
        require(actions <= most_actions, "more than 1,024 actions");
        for (; actions > 0; --actions) {
            const std::string_view name = take(get<std::uint32_t>());
            std::vector<Binding> list;
            for (auto count = get<std::uint32_t>(); count > 0; --count) list.push_back({read_control(), get<float>()});
            bindings.bind(name, std::move(list));
        }
        return bindings;
    }

    std::string_view bytes_;
    std::size_t& position_;
};

}  // namespace

Result<Recording> Recording::load(const std::string& file) {
    constexpr Error::Kind damaged = Error::Kind::damaged;
    Result<std::string> bytes = read_file(file, largest_file);
    if (!bytes) return std::unexpected(bytes.error());
    Recording recording;
    recording.bytes_ = std::move(*bytes);
    if (!recording.bytes_.starts_with(recording_magic)) return fail(damaged, "{}: this is not a recording", file);

    std::size_t position = recording_magic.size();
    RecordingReader reader(recording.bytes_, position);
    try {
        const auto stated = reader.get<std::uint32_t>();
        if (stated < 1 || stated > version) {
            return fail(damaged, "{}: the recording has version {}, and this program reads 1 to {}", file, stated,
                        version);
        }
        recording.header_ = {reader.get<std::uint64_t>(), reader.get<std::uint32_t>(), reader.get<std::uint64_t>()};
        recording.header_.simulation = stated == 1 ? 1 : reader.get<std::uint32_t>();
        recording.position_ = position;
        for (Tick tick; reader.read_tick(tick);) ++recording.ticks_;
        recording.complete_ = true;
        if (position != recording.bytes_.size())
            return fail(damaged, "{}: the recording is damaged at byte {}: it goes on after its end", file, position);
    } catch (const RecordingReader::Cut&) {
        if (recording.position_ == 0)
            return fail(damaged, "{}: the recording is cut short before its first tick", file);
    } catch (const RecordingReader::Damaged& damage) {
        return fail(damaged, "{}: the recording is damaged at byte {}: it has {}", file, position, damage.what);
    }
    return recording;
}

const Recording::Tick& Recording::next() {
    RecordingReader(bytes_, position_).read_tick(tick_);
    return tick_;
}

Result<Recorder> Recorder::open(const std::string& file, const RecordingHeader& header) {
    Recorder recorder;
    recorder.file_ = file;
    recorder.stream_.open(file, std::ios::binary);
    std::string bytes(recording_magic);
    put(bytes, Recording::version, header.seed, header.tick_rate, header.state_hash, header.simulation);
    if (!(recorder.stream_ << bytes << std::flush))
        return fail("{}: the recording cannot be written: {}", file, std::strerror(errno));
    return recorder;
}

void Recorder::add_tick(std::span<const InputEvent> events, const Bindings& bindings, std::uint64_t state_hash,
                        const std::optional<std::vector<detail::PlayerSample>>& players) {
    buffer_.clear();
    if (written_bindings_ != bindings) put_bindings(buffer_, written_bindings_.emplace(bindings));
    if (players) put_players(buffer_, *players);
    put(buffer_, tick_tag, static_cast<std::uint32_t>(events.size()));
    for (const InputEvent& event : events) {
        put(buffer_, event.kind);
        put_control(buffer_, event.control);
        put(buffer_, event.id, event.position.x, event.position.y, event.value.x, event.value.y);
    }
    put(buffer_, state_hash);
    // A recording is wanted most when the program crashes, so none of it waits in a buffer.
    stream_ << buffer_ << std::flush;
}

Result<> Recorder::close() {
    stream_ << end_tag;
    stream_.close();
    if (!stream_) return fail("{}: the recording could not be written to its end: {}", file_, std::strerror(errno));
    return {};
}

}  // namespace tactus
