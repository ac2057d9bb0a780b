// The large files are stored compressed and inflated here, so that their size does not depend on the host.

/** @typedef {{path: string, bytes: number, what: string}} Download */
/** @typedef {ReadableStream<Uint8Array<ArrayBuffer>>} Bytes */

/**
 * @param {{path: string, what: string}} file
 * @param {(body: Bytes) => Bytes} decode
 */
export async function download({path, what}, decode = body => body) {
    try {
        const response = await fetch(path);
        if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
        return await new Response(decode(response.body)).arrayBuffer().catch(() => {
            throw new Error('it arrived damaged or cut short');
        });
    } catch (cause) {
        const why = cause instanceof TypeError ? 'the connection failed' : /** @type {Error} */ (cause).message;
        throw new Error(`The game's ${what} could not be downloaded: ${why} (${path}).`);
    }
}

/**
 * @param {Download} file
 * @param {(bytes: number) => void} arrived
 */
export function download_compressed(file, arrived) {
    /** @type {TransformStream<Uint8Array<ArrayBuffer>, BufferSource>} */
    const counter = new TransformStream({
        transform(chunk, output) {
            arrived(chunk.length);
            output.enqueue(chunk);
        },
    });
    return download(file, body => body.pipeThrough(counter).pipeThrough(new DecompressionStream('gzip')));
}

/** @param {ArrayBuffer} source */
export async function import_script(source) {
    const address = URL.createObjectURL(new Blob([source], {type: 'text/javascript'}));
    return import(address).finally(() => URL.revokeObjectURL(address));
}
