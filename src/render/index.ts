export { createView } from './create-view.ts';
export type { DrawModel, ModelCopy } from './layer-models.ts';
export { type LayerView, type LayerViewContext, type LayerViewKind, registerLayerView } from './layer-view.ts';
export { type Quality, VIEW_SWITCHES, type ViewSettings } from './view-settings.ts';
export type { Frame, HeadPlace, HostScene, ShownHitboxes, View, ViewOptions, ViewStats } from './view-types.ts';
