export { createView } from './create-view.ts';
export type { Frame, View, ViewOptions } from './view-types.ts';
