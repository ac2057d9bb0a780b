#include "restart.hpp"

#include <tactus/ecs/detail/bytes.hpp>

namespace tactus::editor {
namespace {

struct EditorState {
    std::string file, journal;
    std::vector<std::string> selected;
    PlayMode::State play = PlayMode::State::editing;
    Vec3 target{0};
    float yaw = 0, pitch = 0, distance = 1;
    bool free_camera = false, work_light = false;
    TACTUS_FIELDS(EditorState, file, journal, selected, play, target, yaw, pitch, distance, free_camera, work_light)
};

std::string take_state(const Workspace& space) {
    // A prefab that is open in place is left, and its journal is offered.
    const Document& document = space.session.visits.empty() ? space.document : space.session.visits.front().outer();
    const ViewCamera& camera = space.camera;
    return detail::to_bytes(EditorState{document.file().string(), document.journal_file().string(),
                                        space.document.selected_ids(), space.play.state(), camera.target, camera.yaw,
                                        camera.pitch, camera.distance, space.free_camera, space.aids.work_light});
}

}  // namespace

bool take_over(Watch& watch, Workspace& space) {
    watch.take_host_state = [&space] { return take_state(space); };
    EditorState state;
    const Result<> read = attempt([&]() -> Result<> {
        state = detail::from_bytes<EditorState>(watch.host_state);
        return {};
    });
    if (!read) return false;
    Session& session = space.session;
    std::error_code ignored;
    if (std::filesystem::exists(state.journal, ignored)) {
        session.report(space.document.recover(state.journal));
    } else if (!state.file.empty() && state.file != space.document.file()) {
        session.report(space.document.open(state.file));
    }
    space.camera = {state.target, state.yaw, state.pitch, state.distance};
    space.free_camera = state.free_camera;
    space.aids.work_light = state.work_light;
    if (state.play != PlayMode::State::editing) {
        space.toggle_play();
        if (!space.editing()) watch.resume();
        space.play.restart_timeline();
        if (state.play == PlayMode::State::paused) space.play.pause();
    }
    space.document.select_ids(state.selected);
    session.offer_recovery();
    return true;
}

}  // namespace tactus::editor
