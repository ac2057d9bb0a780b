// Runs the browser's decoders on the pieces of the site's pack, whose layout is in detail/pack_format.hpp.

/** @import {Program} from '../../core/web/program.d.ts' */

/**
 * @typedef {object} Decoded
 * @property {Uint8Array} [bytes] Inflated, or RGBA.
 * @property {number[]} [size] Of a picture.
 * @property {Sound} [sound]
 */

/** Pack::Encoding. */
const deflated = 1, picture = 2, sound = 3;
/** SoundData::most_decoded_samples. A longer sound is decoded only while the game holds it. */
const most_decoded_samples = 4 << 20;

class Sound {
    /** @type {Float32Array[] | undefined} */ samples;
    holders = 0;
    decoding = false;

    /** @param {Uint8Array<ArrayBuffer>} piece */
    constructor(piece) {
        const header = new DataView(piece.buffer, piece.byteOffset);
        this.channels = header.getUint32(0, true);
        this.file_rate = header.getUint32(8, true);
        this.gain = header.getFloat32(12, true);
        this.is_long = Number(header.getBigUint64(16, true)) * this.channels > most_decoded_samples;
        this.file = piece.subarray(40);
    }

    async decode() {
        this.decoding = true;
        try {
            const buffer =
                await new OfflineAudioContext(1, 1, this.file_rate).decodeAudioData(this.file.slice().buffer);
            if (this.is_long && this.holders === 0) return;
            this.samples = [0, buffer.numberOfChannels - 1].map(channel => buffer.getChannelData(channel));
        } finally {
            this.decoding = false;
        }
    }
}

/**
 * Through the GPU, since a canvas would multiply the colours by alpha.
 * @type {(device: GPUDevice, file: Blob) => Promise<Decoded>}
 */
async function decode_picture(device, file) {
    const source = await createImageBitmap(file, {premultiplyAlpha: 'none', colorSpaceConversion: 'none'});
    const {width, height} = source, bytes = new Uint8Array(4 * width * height), tile = 4096;
    for (let y = 0; y < height; y += tile) {
        for (let x = 0; x < width; x += tile) {
            const size = [Math.min(tile, width - x), Math.min(tile, height - y)];
            const bytesPerRow = Math.ceil(size[0] / 64) * 256;
            const {COPY_DST, COPY_SRC, RENDER_ATTACHMENT} = GPUTextureUsage;
            const texture =
                device.createTexture({size, format: 'rgba8unorm', usage: COPY_DST | COPY_SRC | RENDER_ATTACHMENT});
            const buffer = device.createBuffer(
                {size: bytesPerRow * size[1], usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ});
            device.queue.copyExternalImageToTexture({source, origin: [x, y]}, {texture}, size);
            const encoder = device.createCommandEncoder();
            encoder.copyTextureToBuffer({texture}, {buffer, bytesPerRow}, size);
            device.queue.submit([encoder.finish()]);
            await buffer.mapAsync(GPUMapMode.READ);
            const rows = buffer.getMappedRange();
            for (let row = 0; row < size[1]; ++row)
                bytes.set(new Uint8Array(rows, row * bytesPerRow, 4 * size[0]), 4 * ((y + row) * width + x));
            buffer.destroy();
            texture.destroy();
        }
    }
    source.close();
    return {bytes, size: [width, height]};
}

/** @param {ArrayBuffer} pack */
function* pieces_of(pack) {
    const view = new DataView(pack);
    if (view.getUint32(8, true) !== 2) return;
    let at = pack.byteLength - view.getUint32(12, true), offset = 32;
    at += 4 + view.getUint32(at, true) + 4;
    for (let left = view.getUint32(at - 4, true); left > 0; --left) {
        const stored = new Uint8Array(pack, offset, Number(view.getBigUint64(at, true))),
              encoding = view.getUint8(at + 16);
        yield {stored, checksum: view.getBigUint64(at + 8, true), encoding};
        offset += stored.length;
        at += encoding === deflated ? 25 : 17;
    }
}

/**
 * What fails here is left out, and the game then says what is wrong with it.
 * @type {(pack: ArrayBuffer, device: () => GPUDevice) => Promise<Map<bigint, Decoded>>}
 */
export async function decode_pack(pack, device) {
    /** @type {(stored: Uint8Array<ArrayBuffer>, encoding: number) => Promise<Decoded>} */
    const decode = async (stored, encoding) => {
        if (encoding === picture) return decode_picture(device(), new Blob([stored]));
        if (encoding === deflated) {
            const stream = new Blob([stored]).stream().pipeThrough(new DecompressionStream('deflate-raw'));
            return {bytes: new Uint8Array(await new Response(stream).arrayBuffer())};
        }
        const made = encoding === sound ? new Sound(stored) : undefined;
        if (made && !made.is_long) await made.decode();
        return {sound: made};
    };
    const decoded = new Map(), pieces = pieces_of(pack);
    // A few at a time, which keeps the decoders busy and bounds their memory.
    await Promise.allSettled(Array.from({length: 8}, async () => {
        for (const {stored, checksum, encoding} of pieces)
            await decode(stored, encoding).then(piece => decoded.set(checksum, piece), console.warn);
    }));
    return decoded;
}

/**
 * @param {Program} program
 * @param {Map<bigint, Decoded>} [decoded]
 */
export function pack_part(program, decoded) {
    const piece_at = (/** @type {number} */ name) =>
        decoded?.get(new DataView(program.HEAPU8.buffer).getBigUint64(name, true));
    return {
        /** @type {(name: number, address: number, size: number) => boolean} */
        copy(name, address, size) {
            const bytes = piece_at(name)?.bytes;
            if (bytes?.length !== size) return false;
            program.HEAPU8.set(bytes, address);
            return true;
        },
        side: (/** @type {number} */ name, /** @type {number} */ axis) => piece_at(name)?.size?.[axis] ?? 0,

        /** @type {(name: number, change: number) => boolean} */
        hold(name, change) {
            const held = piece_at(name)?.sound;
            if (!held?.is_long) return held !== undefined;
            held.holders += change;
            if (held.holders === 0)
                held.samples = undefined;
            else if (!held.samples && !held.decoding)
                held.decode().catch(console.error);
            return true;
        },
        is_decoding: (/** @type {number} */ name) => piece_at(name)?.sound?.decoding,
        /** @type {(name: number, frame: number, address: number, count: number) => void} */
        read(name, frame, address, count) {
            const {samples, channels, gain} = /** @type {Sound} */ (piece_at(name)?.sound), floats = program.HEAPF32;
            // Decoders differ by a little in where a lossy file ends.
            for (let i = 0; i < count; ++i)
                floats[address / 4 + i] = gain * (samples?.[i % channels][frame + Math.floor(i / channels)] ?? 0);
        },
    };
}
