// Loaded when the editor is first opened.
export { Editor } from './editor.ts';
export { EditorScreen } from './ui/editor-screen.tsx';
