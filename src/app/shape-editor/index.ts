// Loaded when the shape editor is first opened.
export { ShapeEditor } from './shape-editor.ts';
export { ShapeScreen } from './shape-screen.tsx';
