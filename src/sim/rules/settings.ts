import * as z from 'zod';

/** Something about a game that a world file, the command line or a menu may choose. `value` is its default. */
export type Setting = { label: string } & (
  | { value: number; min: number; max: number /** 1 by default, which admits only whole numbers. */; step?: number }
  | { value: boolean }
  | { value: string; choices: readonly string[] }
);

export type Settings = Readonly<Record<string, Setting>>;

export type SettingValue = number | boolean | string;

function schemaOf(setting: Setting): z.ZodType<SettingValue> {
  if ('choices' in setting) return z.enum(setting.choices).default(setting.value);
  if (!('min' in setting)) return z.boolean().default(setting.value);
  const { value, min, max, step = 1 } = setting;
  return (step === 1 ? z.int() : z.number()).min(min).max(max).default(value);
}

/** For `rules: { name, … }` in a world file. */
export function settingsSchema(settings: Settings = {}): z.ZodType<Record<string, SettingValue | undefined>> {
  const keys = Object.entries(settings).map(([key, setting]) => [key, schemaOf(setting)] as const);
  return z.strictObject({ name: z.string().optional(), ...Object.fromEntries(keys) });
}
