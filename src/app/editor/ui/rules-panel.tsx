import type { Editor } from '../editor.ts';
import { CodePanel } from './code-panel.tsx';

export function RulesPanel({ editor }: { editor: Editor }) {
  return (
    <CodePanel
      label="Rules"
      fieldLabel="The rules, as YAML"
      hint="The level follows as you type."
      text={editor.drafting.design.value.text}
      fault={editor.drafting.fault.value}
      onInput={(text) => editor.type(text)}
      onBlur={() => editor.stopTyping()}
    />
  );
}
