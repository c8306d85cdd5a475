// What the fuzzer has found, each made as small as it can be. They have the form of those in bombs.ts.

export const FINDS = [];
