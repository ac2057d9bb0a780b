/** A game as Emscripten has compiled it. The heaps are replaced when memory grows, so do not keep them. */
export interface Program {
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAPU32: Uint32Array<ArrayBuffer>;
    HEAPF32: Float32Array<ArrayBuffer>;
    HEAPF64: Float64Array<ArrayBuffer>;
    FS: FileSystem;
    WebGPU: Record<'mgrDevice'|'mgrQueue', {create(object: object, wrapper?: object): number}>;
    UTF8ToString(address: number, most_bytes?: number): string;
    stringToNewUTF8(text: string): number;
    callMain(flags: string[]): number;
    /** C++ functions, by their addresses. */
    wasmTable: {get(address: number): (context: number) => number};
    /** What TACTUS_SCRIPT calls. */
    parts: Partial<Record<'audio'|'bidi'|'frames'|'glyphs'|'gpu'|'pack'|'physics'|'sockets'|'window', object>>;
}

/** Emscripten's, in memory. */
export interface FileSystem {
    ErrnoError: new(code: number) => object;
    close(stream: {path: string, isWrite: boolean}): void;
    isDir(mode: number): boolean;
    mkdirTree(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    readdir(path: string): string[];
    rename(from: string, to: string): void;
    stat(path: string, dont_follow?: boolean): {mode: number};
    analyzePath(path: string): {exists: boolean};
    unlink(path: string): void;
    writeFile(path: string, bytes: Uint8Array, options?: {canOwn: boolean}): void;
}
