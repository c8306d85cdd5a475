export { rulesForMap } from './default-rules.ts';
export { drawLevel } from './draw-map.ts';
export { type LevelArt, tilePicture } from './level-art.ts';
export { readMapLevel } from './map-level.ts';
export { inspectMapFile, isMapFile, MAP_ENDINGS, TILESET_ENDINGS } from './open-maps.ts';
export { type TiledFiles, type TiledOptions, writeTiled } from './write-tiled.ts';
