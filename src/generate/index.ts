// The `propyard/generate` entry point. It runs in Node and in the browser, and loads neither three.js nor Rapier.

export { InputError } from '../core/errors.ts';
export { type ByteSource, bytesSource, type FileSystem, memoryFiles } from '../core/files.ts';
export { type Picture, readPng, writePng } from '../core/png.ts';
export { type GenerateOptions, generateLevel, growLevel } from './generate-level.ts';
export type { Sketch } from './layouts/layout.ts';
export { describeLevel, type Level, type Marker, type TileType } from './level.ts';
export {
  drawLevel,
  inspectMapFile,
  type LevelArt,
  readMapLevel,
  rulesForMap,
  type TiledFiles,
  type TiledOptions,
  tilePicture,
  writeTiled,
} from './maps/index.ts';
export { type Paint, paintFromPicture } from './paint.ts';
export type { Candidate, Radar } from './radars.ts';
export * from './recipes/index.ts';
export { type LevelRules, readRules } from './rules/read-rules.ts';
export { type RulesFile, rulesJsonSchema } from './rules/rules-schema.ts';
export type { Seed } from './seed.ts';
export { UnsolvableError } from './unsolvable.ts';
export { collapseSample, type SampleOptions } from './wfc/collapse-sample.ts';
export { borderCells } from './wfc/grid.ts';
export { learnPatterns } from './wfc/patterns.ts';
export type { Bias, Count, Pin, Problem } from './wfc/problem.ts';
export { Solver, solveTiles } from './wfc/solver.ts';
export { rulesFromPairs, rulesFromSides, type TileRules } from './wfc/tile-rules.ts';
export { readTilesetXml } from './wfc/tileset-xml.ts';
