// The browser's toolchain, in a project that `tactus new` did not write.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';

test('the toolchain compiles C++23 with CMake\'s defaults', t => {
    const root = fileURLToPath(new URL('../..', import.meta.url));
    const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'tactus-'));
    t.after(() => fs.rmSync(cwd, {recursive: true}));
    fs.symlinkSync(path.join(root, '.web-environment'), path.join(cwd, '.web-environment'));
    fs.writeFileSync(path.join(cwd, 'game.cpp'), 'int answer() { return 42; }');
    fs.writeFileSync(path.join(cwd, 'CMakeLists.txt'), `
        cmake_minimum_required(VERSION 3.29)
        project(game CXX)
        add_library(game STATIC game.cpp)
        target_compile_features(game PRIVATE cxx_std_23)`);
    const toolchain = path.join(root, 'cmake/web/toolchain.cmake');
    execFileSync('cmake', ['-S.', '-Bout', '-GNinja', `--toolchain=${toolchain}`], {cwd});
    execFileSync('cmake', ['--build', 'out'], {cwd});
    assert.ok(fs.readFileSync(path.join(cwd, 'out/libgame.a')).includes('answer'));
});
