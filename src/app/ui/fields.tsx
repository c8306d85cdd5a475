import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { OPENABLE_ENDINGS } from '../loading/dropped-files.ts';

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  /** The value in words. */
  text?: string;
  onChange(value: number): void;
}

export function Slider({ label, value, min, max, step, text = String(value), onChange }: SliderProps) {
  return (
    <label class="py-field">
      <span>{label}</span>
      <span class="py-value">{text}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        min={min}
        max={max}
        step={step}
        value={value}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
    </label>
  );
}

interface ChoicesProps<Choice> {
  label: string;
  choices: readonly Choice[];
  value: Choice;
  nameOf?(choice: Choice): string;
  onChange(choice: Choice): void;
}

export const capitalize = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export function Choices<Choice extends string>(props: ChoicesProps<Choice>) {
  const { label, choices, value, nameOf = capitalize, onChange } = props;
  return (
    <div class="py-field">
      <span>{label}</span>
      <fieldset class="py-choices" aria-label={label}>
        {choices.map((choice) => (
          <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
            {nameOf(choice)}
          </button>
        ))}
      </fieldset>
    </div>
  );
}

interface OpenButtonProps {
  onFiles(files: File[]): void;
  /** Picks a folder, and gives every file in it. */
  folder?: boolean;
  /** The endings of the files to offer. */
  accept?: string;
  children: ComponentChildren;
}

export function OpenButton({ onFiles, folder, accept = OPENABLE_ENDINGS, children }: OpenButtonProps) {
  const picker = useRef<HTMLInputElement>(null);
  function onChange(): void {
    const input = picker.current!;
    onFiles([...(input.files ?? [])]);
    // Or picking the same map again, after recompiling it, would raise no event.
    input.value = '';
  }
  return (
    <>
      <button type="button" class="py-button" onClick={() => picker.current?.click()}>
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        {...(folder ? { webkitdirectory: true } : { accept, multiple: true })}
        hidden
        onChange={onChange}
      />
    </>
  );
}
