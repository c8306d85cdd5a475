export type { App, AppOptions, WorldChoice } from './app-types.ts';
export { startApp } from './start-app.tsx';
