// Puts scattered changes in their places. Each change is an element's index, followed by its words.

struct Batch {
    changes: u32,
    words_each: u32,
}

@group(0) @binding(0) var<uniform> batch: Batch;
@group(0) @binding(1) var<storage> changes: array<u32>;
@group(0) @binding(2) var<storage, read_write> elements: array<u32>;

@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= batch.changes {
        return;
    }
    let change = id.x * (batch.words_each + 1);
    let element = changes[change] * batch.words_each;
    for (var word = 0u; word < batch.words_each; word++) {
        elements[element + word] = changes[change + 1 + word];
    }
}
