export type { App, AppOptions, JoinOptions, WorldChoice } from './app-types.ts';
export { startApp } from './start-app.tsx';
