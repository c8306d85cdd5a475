export type { App, AppOptions, JoinOptions, WorldChoice } from './app-types.ts';
export { type EmbeddedWorld, type EmbedOptions, embedWorld } from './embed-world.ts';
export { startApp } from './start-app.tsx';
