#include <tactus/frame/time.hpp>

#include "panels.hpp"
#include "widgets.hpp"

namespace tactus::editor {

void draw_timeline(Workspace& space, Rect area) {
    const Timeline& timeline = space.play.timeline();
    const std::uint64_t first = timeline.first(), last = timeline.last();
    std::uint64_t wanted = timeline.position();
    tray("timeline", area.min, [&] {
        const auto rate = static_cast<double>(space.world.resource<Time>().tick_rate());
        const std::string place =
            wanted == last ? "now" : text("{:.2f} s ago", static_cast<double>(last - wanted) / rate);
        ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
        if (icon_button(Icon::undo, "One tick back  (Shift+F7)") && wanted > first) --wanted;
        ImGui::SameLine(0, px(2));
        ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (px(28) - ImGui::GetFontSize()) / 2);
        ImGui::SetNextItemWidth(std::max(area.size().x - px(66), px(40)));
        ImGui::SliderScalar("##position", ImGuiDataType_U64, &wanted, &first, &last, place.c_str(),
                            ImGuiSliderFlags_NoInput);
        ImGui::PopStyleVar();
        ImGui::SameLine(0, px(2));
        if (icon_button(Icon::redo, "One tick on") && wanted < last) ++wanted;
        ImGui::PopItemFlag();
    });
    if (wanted != timeline.position()) space.later([&space, wanted] { return space.play.seek(wanted); });
}

}  // namespace tactus::editor
