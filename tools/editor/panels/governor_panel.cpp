#include <algorithm>
#include <ranges>

#include <tactus/frame/frame_history.hpp>
#include <tactus/frame/quality.hpp>

#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

class GovernorPanel final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        const float width = room().x;
        const std::vector<control::Decision> decisions = history_.decisions(governor_);
        const auto column = [](const char* name, float wide, FunctionRef<void()> contents) {
            ImGui::BeginChild(name, {wide, 0});
            contents();
            ImGui::EndChild();
            ImGui::SameLine(0, px(16));
        };
        column("timeline", width * 0.42F, [&] { draw_timeline(decisions); });
        column("levels", width * 0.34F, [&] { draw_levels(); });
        column("machine", 0, [&] { draw_machine(); });
    }

private:
    const control::Level& level_of(int knob, int level) const { return governor_.knob(knob).levels[level]; }

    /// The knobs that have a choice to make.
    std::vector<int> knobs() const {
        std::vector<int> all;
        for (int knob = 0; knob < governor_.knob_count(); ++knob) {
            if (governor_.knob(knob).levels.size() > 1) all.push_back(knob);
        }
        return all;
    }

    void draw_timeline(const std::vector<control::Decision>& decisions) {
        if (history_.size() == 0) return;
        const FrameHistory::Frame& newest = history_[history_.size() - 1];
        write(text("CPU {:.1f} ms", newest.cpu_ms), colours::blue);
        ImGui::SameLine(px(100));
        write(text("GPU {:.1f} ms", newest.gpu_ms), colours::teal);
        ImGui::SameLine(px(200));
        const int divisor = governor_.budget().rate_divisor;
        write(divisor > 1 ? text("of {:.1f} ms, since nothing fits the target", newest.budget_ms)
                          : text("of {:.1f} ms", newest.budget_ms),
              divisor > 1 ? colours::red : colours::dim);

        std::vector<int> running = knobs();
        std::erase_if(running, [&](int knob) { return newest.levels[knob] == control::not_run; });
        const float strips = px(12) * static_cast<float>(running.size());
        ImGui::Dummy({room().x, std::max(room().y - px(42), strips + px(40))});
        const Rect area = last_item(), graph{area.min + px(60, 0), area.max - Vec2{0, strips + px(3)}};
        const float bar = std::round(px(3));
        const std::size_t count =
            std::min(history_.size(), static_cast<std::size_t>(std::max(graph.size().x, bar) / bar));
        const std::size_t first = history_.size() - count;
        const auto left_of = [&](std::size_t index) {
            return graph.max.x - bar * static_cast<float>(history_.size() - index);
        };
        draw_times(graph, first, bar);

        ImDrawList& list = *ImGui::GetWindowDrawList();
        ImGui::PushFont(nullptr, 12);
        float top = graph.max.y + px(3);
        for (const int knob : running) {
            write_at({area.min.x, top + px(6)}, governor_.knob(knob).name, colours::dim);
            list.AddRectFilled({graph.min.x, top}, {graph.max.x, top + px(10)}, colours::field);
            for (std::size_t index = first; index < history_.size(); ++index) {
                const float share = static_cast<float>(history_[index].levels[knob] + 1) /
                                    static_cast<float>(governor_.knob(knob).levels.size());
                list.AddRectFilled({left_of(index), top + px(10) * (1 - share)}, {left_of(index) + bar, top + px(10)},
                                   colours::faded(colours::accent, 190));
            }
            top += px(12);
        }
        ImGui::PopFont();
        if (ImGui::IsItemHovered() && mouse().x >= left_of(first)) {
            const std::size_t index =
                std::min(first + static_cast<std::size_t>((mouse().x - left_of(first)) / bar), history_.size() - 1);
            list.AddLine({mouse().x, area.min.y}, {mouse().x, area.max.y}, colours::ink);
            explain_frame(history_[index], decisions);
        }
        ImGui::BeginChild("reasons");
        ImGui::PushFont(nullptr, 14);
        for (const control::Decision& decision : decisions | std::views::reverse | std::views::take(100))
            write_wrapped(text("Frame {}: {}", decision.frame, reason_for(decision)));
        ImGui::PopFont();
        ImGui::EndChild();
    }

    /// The font has no arrow.
    std::string reason_for(const control::Decision& decision) const {
        std::string words = governor_.explain(decision);
        constexpr std::string_view arrow = "→";
        return words.contains(arrow) ? words.replace(words.find(arrow), arrow.size(), "to") : words;
    }

    void draw_times(Rect graph, std::size_t first, float bar) {
        // Scaled to the usual frame, so that one hitch does not flatten the rest.
        std::vector<float> works;
        for (std::size_t index = first; index < history_.size(); ++index)
            works.push_back(std::max(history_[index].cpu_ms, history_[index].gpu_ms));
        std::ranges::sort(works);
        const float budget = history_[history_.size() - 1].budget_ms,
                    most = 1.4F * std::max(budget, works[works.size() * 3 / 4]);
        const auto height = [&](float ms) { return graph.max.y - graph.size().y * std::min(ms / most, 1.0F); };
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(graph.min, graph.max, colours::field);
        for (std::size_t index = first; index < history_.size(); ++index) {
            const float left = graph.max.x - bar * static_cast<float>(history_.size() - index);
            const FrameHistory::Frame& frame = history_[index];
            std::array bars{std::pair{frame.cpu_ms, colours::blue}, std::pair{frame.gpu_ms, colours::teal}};
            std::ranges::sort(bars, std::greater());
            for (const auto& [ms, colour] : bars)
                list.AddRectFilled({left, height(ms)}, {left + bar - 1, graph.max.y}, colour);
            if (frame.late)
                list.AddRectFilled({left, graph.min.y}, {left + bar - 1, graph.min.y + px(3)}, colours::red);
        }
        list.AddLine({graph.min.x, height(budget)}, {graph.max.x, height(budget)}, colours::ink);
        ImGui::PushFont(nullptr, 12);
        write_at({graph.min.x - px(60), std::min(height(budget), graph.max.y - px(6))}, text("{:.1f} ms", budget));
        write_at(graph.min - px(60, -6), text("{:.0f} ms", most), colours::dim);
        ImGui::PopFont();
    }

    void explain_frame(const FrameHistory::Frame& frame, const std::vector<control::Decision>& decisions) {
        ImGui::BeginTooltip();
        write(text("Frame {}: CPU {:.1f} ms, GPU {:.1f} ms{}", frame.number, frame.cpu_ms, frame.gpu_ms,
                   frame.late ? ", late" : ""));
        for (const int knob : knobs()) {
            if (frame.levels[knob] != control::not_run)
                write(text("{}: {}", governor_.knob(knob).name, level_of(knob, frame.levels[knob]).name), colours::dim);
        }
        for (const control::Decision& decision : decisions) {
            if (decision.frame + 1 >= frame.number && decision.frame <= frame.number + 1)
                write(reason_for(decision), colours::accent);
        }
        ImGui::EndTooltip();
    }

    std::string cost_of(int knob, int level) const {
        const control::Cost cost = governor_.expected_cost(knob, level);
        return cost.cpu_ms + cost.gpu_ms > 0 ? text("{:.2f} + {:.2f}", cost.cpu_ms, cost.gpu_ms) : "idle";
    }

    void draw_levels() {
        if (!ImGui::BeginTable("levels", 3, ImGuiTableFlags_ScrollY)) return;
        ImGui::TableSetupScrollFreeze(0, 1);
        ImGui::TableSetupColumn("Agent", ImGuiTableColumnFlags_WidthFixed, px(70));
        ImGui::TableSetupColumn("Level or pin");
        ImGui::TableSetupColumn("CPU + GPU, ms", ImGuiTableColumnFlags_WidthFixed, px(96));
        ImGui::PushStyleColor(ImGuiCol_Text, colours::dim);
        ImGui::TableHeadersRow();
        ImGui::PopStyleColor();
        for (const int knob : knobs()) {
            const int level = quality_.level(knob), pinned = governor_.pinned(knob);
            ImGui::PushID(knob);
            ImGui::TableNextColumn();
            ImGui::AlignTextToFramePadding();
            write(governor_.knob(knob).name, pinned >= 0 ? colours::accent : colours::ink);
            ImGui::TableNextColumn();
            ImGui::SetNextItemWidth(-1);
            if (begin_choice("##level", level_of(knob, level).name)) {
                draw_pins(knob, pinned);
                ImGui::EndCombo();
            }
            ImGui::TableNextColumn();
            write(cost_of(knob, level), colours::dim);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }

    void draw_pins(int knob, int pinned) {
        if (ImGui::MenuItem("Leave it to the governor", "learnt ms", pinned < 0)) governor_.unpin(knob);
        ImGui::Separator();
        for (int level = static_cast<int>(governor_.knob(knob).levels.size()); level-- > 0;) {
            const std::string label = text("{}  {}", level, level_of(knob, level).name);
            if (ImGui::MenuItem(label.c_str(), cost_of(knob, level).c_str(), pinned == level))
                governor_.pin(knob, level);
        }
    }

    void draw_machine() {
        bool changed = false;
        const auto preset = [&](const char* name, Machine machine) {
            if (!(machine == machine_ ? coloured_button(name, colours::accent) : ImGui::Button(name))) return;
            machine_ = machine;
            changed = true;
        };
        preset("This machine", {});
        ImGui::SameLine(0, px(4));
        preset("A weak laptop", {2.5F, 6, 88, 15});
        const auto slider = [&](const char* id, float& value, float least, float most, const char* format,
                                ImGuiSliderFlags flags = 0) {
            ImGui::SetNextItemWidth(-1);
            changed |= ImGui::SliderFloat(id, &value, least, most, format, flags | ImGuiSliderFlags_AlwaysClamp);
        };
        slider("##cpu", machine_.cpu, 1, 20, "CPU %.1f times as slow", ImGuiSliderFlags_Logarithmic);
        slider("##gpu", machine_.gpu, 1, 50, "GPU %.1f times as slow", ImGuiSliderFlags_Logarithmic);
        slider("##heat", machine_.celsius, 40, 105, machine_.celsius > 40 ? "Heat: %.0f °C" : "Heat: none simulated");
        slider("##battery", machine_.battery, 0, 100,
               machine_.battery < 100 ? "On battery: %.0f%%" : "Battery: none simulated");
        ImGui::PushFont(nullptr, 13);
        write_wrapped("The levels and the frame rate are what the governor would choose there.");
        ImGui::PopFont();
        if (!changed) return;
        SimulatedMachine simulated{machine_.cpu, machine_.gpu};
        if (machine_.celsius > 40 || machine_.battery < 100)
            simulated.conditions = {.temperature_celsius = machine_.celsius,
                                    .on_battery = machine_.battery < 100,
                                    .battery_charge = machine_.battery / 100,
                                    .gpu_temperature_celsius = machine_.celsius};
        quality_.simulate(simulated);
    }

    struct Machine {
        float cpu = 1, gpu = 1, celsius = 40, battery = 100;
        bool operator==(const Machine&) const = default;
    };

    Quality& quality_ = world_.resource<Quality>();
    control::Governor& governor_ = quality_.governor();
    const FrameHistory& history_ = world_.resource<FrameHistory>();
    Machine machine_;
};

}  // namespace

std::unique_ptr<Panel> make_governor_panel(Workspace& workspace) { return std::make_unique<GovernorPanel>(workspace); }

}  // namespace tactus::editor
