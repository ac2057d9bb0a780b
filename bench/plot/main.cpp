// Draws the frame times and levels of some --trace files as one SVG, on standard output: ./dev bench plot TRACE...
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <vector>

#include <nlohmann/json.hpp>

#include <tactus/core/error.hpp>

namespace tactus::bench {
namespace {

constexpr double left = 90, width = 780, chart_height = 120, strip_height = 13, top_ms = 40, target_ms = 1000.0 / 60;

struct Point {
    double seconds, value;
};
using Curves = std::map<std::string, std::vector<Point>>;

/// Time counts from the second frame, since the first uploads the scene.
Curves read_curves(const std::filesystem::path& file) {
    std::ifstream stream(file);
    Curves curves;
    for (std::string line; std::getline(stream, line);) {
        if (!line.starts_with(R"({"ph":"C")")) continue;
        const auto event = nlohmann::json::parse(line.substr(0, line.rfind('}') + 1));
        curves[event["name"]].push_back({event["ts"].get<double>() / 1e6, event["args"]["value"]});
    }
    if (curves["frame_ms"].size() < 3)
        throw std::runtime_error(text("{}: this is not a trace of several frames", file.string()));
    const double start = curves["frame_ms"][1].seconds;
    for (auto& [name, points] : curves) {
        for (Point& point : points) point.seconds -= start;
    }
    return curves;
}

std::string label(double x, double y, std::string_view words, std::string_view attributes = {}) {
    std::string escaped;
    for (const char c : words) escaped += c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c);
    return text(R"(<text x="{:.0f}" y="{:.0f}" {}>{}</text>)", x, y, attributes, escaped);
}

class Plot {
public:
    explicit Plot(const std::vector<Curves>& runs) {
        for (const Curves& run : runs) {
            seconds_ = std::max(seconds_, run.at("frame_ms").back().seconds);
            for (const auto& [name, points] : run) {
                if (name.ends_with(" level"))
                    top_levels_[name] = std::max(top_levels_[name], std::ranges::max(points, {}, &Point::value).value);
            }
        }
        std::erase_if(top_levels_, [](const auto& agent) { return agent.second == 0; });
    }

    void add(const std::string& title, const Curves& run) {
        body_ += label(left, y_ += 26, title, R"(font-weight="bold" font-size="14")");
        y_ += 8;
        add_times(run);
        y_ += chart_height + 4;
        for (const auto& [name, top] : top_levels_) {
            if (run.contains(name)) add_levels(name, run.at(name), top);
        }
    }

    std::string finish() {
        for (int second = 0; second <= seconds_; second += 6)
            body_ += label(x(second), y_ + 16, text("{} s", second), R"(text-anchor="middle")");
        return text(
            R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="sans-serif" font-size="11">)"
            R"(<rect width="100%" height="100%" fill="white"/>{}</svg>)",
            left + width + 20, y_ + 28, body_);
    }

private:
    double x(double seconds) const { return left + width * std::max(seconds, 0.0) / seconds_; }
    double y(double milliseconds) const { return y_ + chart_height * (1 - std::min(milliseconds / top_ms, 1.0)); }

    void add_times(const Curves& run) {
        for (const double mark : {0.0, target_ms, 2 * target_ms}) {
            body_ += text(R"(<path d="M{} {:.1f}h{}" stroke="#ccc"/>)", left, y(mark), width);
            body_ += label(left - 6, y(mark) + (mark == 0 ? 0 : 4), text("{:.1f} ms", mark), R"(text-anchor="end")");
        }
        double key = left + width;
        for (const auto& [name, colour] :
             {std::pair{"cpu_ms", "#2a9d6f"}, {"gpu_ms", "#e07b1a"}, {"frame_ms", "#222"}}) {
            body_ += text(R"(<polyline fill="none" stroke="{}" points=")", colour);
            for (const Point& point : run.at(name)) {
                if (point.seconds >= 0) body_ += text("{:.1f},{:.1f} ", x(point.seconds), y(point.value));
            }
            body_ += "\"/>\n" + label(key -= 64, y_ - 8, name, text(R"(fill="{}")", colour));
        }
    }

    /// Darker is a higher level.
    void add_levels(const std::string& name, const std::vector<Point>& changes, double top) {
        body_ += label(left - 6, y_ + 10, name.substr(0, name.rfind(' ')), R"(text-anchor="end")");
        for (std::size_t i = 0; i < changes.size(); ++i) {
            const double from = x(changes[i].seconds),
                         to = x(i + 1 < changes.size() ? changes[i + 1].seconds : seconds_);
            body_ += text(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" fill="#1f4e99" opacity="{:.2f}"/>)",
                          from, y_, to - from, strip_height - 2, 0.08 + 0.92 * changes[i].value / top);
            if (to - from > 14)
                body_ += label(from + 3, y_ + 9, text("{}", changes[i].value),
                               changes[i].value > top / 2 ? R"(fill="white" font-size="9")" : R"(font-size="9")");
        }
        y_ += strip_height;
    }

    std::map<std::string, double> top_levels_;
    double seconds_ = 0, y_ = 0;
    std::string body_;
};

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) try {
    using namespace tactus::bench;
    const std::vector<std::filesystem::path> files(argv + 1, argv + argc);
    if (files.empty()) {
        std::fputs("usage: bench_plot TRACE... > FILE.svg\n", stderr);
        return 2;
    }
    std::vector<Curves> runs(files.size());
    std::ranges::transform(files, runs.begin(), read_curves);
    Plot plot(runs);
    for (std::size_t i = 0; i < files.size(); ++i) plot.add(files[i].stem().string(), runs[i]);
    std::puts(plot.finish().c_str());
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
