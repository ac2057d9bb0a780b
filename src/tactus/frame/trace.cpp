#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>
#include <mutex>
#include <thread>

#include <nlohmann/json.hpp>

#include <tactus/frame/trace.hpp>

namespace tactus {
namespace {

constexpr int gpu_track = 1;

double microseconds(Duration duration) { return static_cast<double>(duration.count()) / 1000; }

std::string json_string(std::string_view name) {
    return nlohmann::json(name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

struct Trace::File {
    std::string path;
    std::ofstream stream;
    Duration origin, gpu_free{};
    std::mutex mutex;
    std::map<std::thread::id, int> tracks;
    std::map<std::string, std::string, std::less<>> quoted_names;

    const std::string& quoted(std::string_view name) {
        const auto known = quoted_names.find(name);
        return known != quoted_names.end() ? known->second
                                           : quoted_names.emplace(name, json_string(name)).first->second;
    }

    template <class... Arguments>
    void write(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
        stream << ",\n";
        std::format_to(std::ostreambuf_iterator(stream), format, arguments...);
    }

    void name_track(int track, std::string_view name) {
        write(R"({{"ph":"M","name":"thread_name","pid":1,"tid":{},"args":{{"name":"{}"}}}})", track, name);
    }

    int own_track() {
        const auto [entry, is_new] =
            tracks.try_emplace(std::this_thread::get_id(), static_cast<int>(tracks.size()) + 2);
        if (is_new) name_track(entry->second, tracks.size() == 1 ? "frame" : "worker");
        return entry->second;
    }

    void write_span(std::string_view name, int track, Duration start, Duration length) {
        write(R"({{"ph":"X","name":{},"pid":1,"tid":{},"ts":{:.3f},"dur":{:.3f}}})", quoted(name), track,
              microseconds(start - origin), microseconds(length));
    }
};

Trace::Trace(std::unique_ptr<File> file) : file_(std::move(file)) {}

Trace::~Trace() = default;

Result<std::unique_ptr<Trace>> Trace::open(const std::string& path, Duration origin) {
    auto file = std::make_unique<File>(path, std::ofstream(path), origin);
    if (!file->stream) return fail("{}: the trace cannot be written: {}", path, std::strerror(errno));
    // The array form stays readable if the program dies before it is closed.
    file->stream << R"([{"ph":"M","name":"process_name","pid":1,"args":{"name":"Tactus"}})";
    file->name_track(gpu_track, "GPU");
    file->own_track();
    return std::unique_ptr<Trace>(new Trace(std::move(file)));
}

void Trace::span(std::string_view name, Duration start, Duration end) {
    const std::scoped_lock lock(file_->mutex);
    file_->write_span(name, file_->own_track(), start, end - start);
}

void Trace::gpu_span(std::string_view name, Duration start, Duration length) {
    const std::scoped_lock lock(file_->mutex);
    file_->gpu_free = std::max(file_->gpu_free, start) + length;
    file_->write_span(name, gpu_track, file_->gpu_free - length, length);
}

void Trace::value(std::string_view name, Duration instant, double value) {
    if (!std::isfinite(value)) return;
    const std::scoped_lock lock(file_->mutex);
    file_->write(R"({{"ph":"C","name":{},"pid":1,"ts":{:.3f},"args":{{"value":{}}}}})", file_->quoted(name),
                 microseconds(instant - file_->origin), value);
}

void Trace::moment(std::string_view name, Duration instant) {
    const std::scoped_lock lock(file_->mutex);
    file_->write(R"({{"ph":"i","s":"p","name":{},"pid":1,"ts":{:.3f}}})", json_string(name),
                 microseconds(instant - file_->origin));
}

Result<> Trace::close() {
    const std::scoped_lock lock(file_->mutex);
    file_->stream << "\n]\n";
    file_->stream.close();
    if (!file_->stream)
        return fail("{}: the trace could not be written to its end: {}", file_->path, std::strerror(errno));
    return {};
}

}  // namespace tactus
