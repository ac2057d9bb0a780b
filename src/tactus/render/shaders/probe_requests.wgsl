#include "tactus/probe_demand.wgsl"
#include "tactus/surroundings.wgsl"

// Asks for the probes that a receiver would read on one grid.
fn ask_around(receiver: Receiver, level: i32, by_pixel: bool) {
    let place = place_on_grid(receiver, level);
    for (var corner = 0u; corner < 8 && level <= coarsest_level; corner++) {
        let cell = corner_cell(place, corner);
        if corner_weight(place, cell, receiver.normal) > 0 {
            ask_for(cell, find_probe(cell), bounce.step, by_pixel);
        }
    }
}
