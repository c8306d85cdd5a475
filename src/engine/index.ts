// The `propyard` entry point. It runs in Node and in the browser, and loads neither three.js nor the DOM.

export { ZONES, type Zone } from '../assets/avatar/hitboxes.ts';
export { AVATAR_BONES, type AvatarPose, createAvatarPose, poseAvatar } from '../assets/avatar/index.ts';
export type { Assembly, Listing, Model, ModelShape } from '../assets/model.ts';
export type { Bone, Rig, Sequence } from '../assets/rig.ts';
export type {
  CubeStrip,
  DetailMode,
  Lightmap,
  Material,
  Mesh,
  MeshParts,
  Reflection,
  StyledTile,
  Texture,
  UvMapping,
} from '../assets/surface.ts';
export { type Capsule, rayCapsule } from '../collision/capsule.ts';
export type { Collider, ColliderShape } from '../collision/collider.ts';
export { Contents } from '../collision/contents.ts';
export { type Brush, type BrushSet, packBrushes, type SolidData, type TrianglePatch } from '../collision/solid-data.ts';
export { createSolids, type Solids } from '../collision/solids.ts';
export type { Trace } from '../collision/trace.ts';
export type { Bounds } from '../core/bounds.ts';
export type { Rgb } from '../core/color.ts';
export { InputError } from '../core/errors.ts';
export { type ByteSource, blobSource, bytesSource, type FileSystem, memoryFiles, stackFiles } from '../core/files.ts';
export type { Job, JobRunner } from '../core/jobs.ts';
export type { Quat } from '../core/quat.ts';
export { SOURCE_UNIT } from '../core/units.ts';
export { urlFiles } from '../core/url-files.ts';
export type { Vec3 } from '../core/vec3.ts';
export type { BlockAim } from '../sim/blocks/block-aim-types.ts';
export type { BotOrder } from '../sim/bots/bot-game.ts';
export type { BotOptions } from '../sim/bots/roster.ts';
export type { BotSkill } from '../sim/bots/skill.ts';
export type { BoxCast, GroundCheck, Hit, RayCast, SphereCast } from '../sim/cast-types.ts';
export { Button, type ButtonName, type Command, createCommand } from '../sim/command.ts';
export { createSimulation } from '../sim/create-simulation.ts';
export type { SimulationEvent } from '../sim/events.ts';
export type { Drip, GooEvent, GooState, Slime } from '../sim/goo/goo-state.ts';
export type { SoundOptions } from '../sim/rules/play-sound.ts';
export { registerRules } from '../sim/rules/registry.ts';
export type { Game, Hud, Rules } from '../sim/rules/rules.ts';
export type { Setting } from '../sim/rules/settings.ts';
export {
  loadScript,
  type RunScriptOptions,
  readScript,
  runScript,
  type Script,
  type ScriptFile,
  type ScriptReport,
  type StepReport,
} from '../sim/script.ts';
export type { Simulation } from '../sim/simulation.ts';
export type { ConstraintState, PlayerState, PropState, SimulationState, ThrusterState } from '../sim/state.ts';
export type { AimedAt } from '../sim/use.ts';
export { eyePosition, viewDirection } from '../sim/view.ts';
export { findWeapon, weaponNames } from '../sim/weapons/armory.ts';
export { falloffAt } from '../sim/weapons/bullets.ts';
export type { ArmsState, ProjectileState } from '../sim/weapons/combat-state.ts';
export type { Blast, Harm, Mark, Strike } from '../sim/weapons/combat-types.ts';
export { type HitPose, type PosedHitbox, poseHitboxes } from '../sim/weapons/hitboxes.ts';
export { nickOf } from '../sim/weapons/identity.ts';
export { type Intercept, type InterceptQuery, solveIntercept } from '../sim/weapons/intercept.ts';
export { aimAngles, shotRandom, spreadDirection, spreadOf } from '../sim/weapons/spread.ts';
export type { BlockCell, BlockGrid, BlockType } from '../world/block-grid.ts';
export { type Catalog, type CatalogEntry, prepareModel } from '../world/catalog.ts';
export { hourAt } from '../world/day-cycle.ts';
export type { EntityFile } from '../world/entity-definition.ts';
export type { Environment, LightProbe } from '../world/environment.ts';
export type { Layer, LayerContext, LayerEdit, LayerKind, Progress, Spawn, Surroundings } from '../world/layer.ts';
export type { MissingAsset, UsedAsset } from '../world/layer-assets.ts';
export type { LayerGeometry, LightStyles, SkyRoom, Visibility } from '../world/layer-geometry.ts';
export type { LookFiles } from '../world/look-definition.ts';
export { createMesh, createMeshLayer, type MeshInput } from '../world/mesh-layer.ts';
export { type MovementProfile, movementProfile } from '../world/movement-profiles.ts';
export type { MovementSettings } from '../world/movement-settings.ts';
export type { PropFile } from '../world/prop-definition.ts';
export { type LayerKindEntry, registerLayerKind } from '../world/registries.ts';
export type { Scatter, ScatterCopy } from '../world/scatter.ts';
export { hashFile, type UsedFile } from '../world/used-files.ts';
export { type Weapon, type WeaponFile, weaponToYaml } from '../world/weapon-definition.ts';
export type { World } from '../world/world.ts';
export type { WorldFile } from '../world/world-file.ts';
export { listBuiltInWorlds } from './built-ins.ts';
export { defineGame, type GameDefinition } from './define-game.ts';
export type { ExportOptions } from './export-world.ts';
export type { InspectOptions } from './inspect-file.ts';
export { inspectFile } from './inspect-file.ts';
export { exportWorld } from './lazy-export.ts';
export { type NeededFile, NeededFileError } from './needed-files.ts';
export { type OpenWorldOptions, openWorld } from './open-world.ts';
export {
  type RecordedGame,
  type RecordingTarget,
  type ReplayReport,
  recordGame,
  rerunRecording,
} from './recordings.ts';
export { isSave, type SaveOptions, saveGame } from './save-file.ts';
