export { createView } from './create-view.ts';
export { type Quality, VIEW_SWITCHES, type ViewSettings } from './view-settings.ts';
export type { Frame, View, ViewOptions, ViewStats } from './view-types.ts';
