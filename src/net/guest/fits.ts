import * as z from 'zod';
import { FIRST_FAULT, isRecord } from '../../core/schema.ts';

/**
 * Whether data has the types that a schema says, with members that it lacks set to their defaults. Ranges are not
 * checked, since numbers are rounded on the way. What is the same object as in `before` has been checked already.
 */
export function fits(schema: z.core.$ZodType, value: unknown, before?: unknown): boolean {
  if (value === before && value !== undefined) return true;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'number':
    case 'string':
    case 'boolean':
      return typeof value === def.type;
    case 'nullable':
      return value === null || fits(def.innerType, value, before);
    case 'optional':
      return value === undefined || fits(def.innerType, value, before);
    case 'default':
    case 'prefault':
      return fits(def.innerType, value, before);
    case 'array':
      return Array.isArray(value) && value.every((item, at) => fits(def.element, item, (before as unknown[])?.[at]));
    case 'tuple':
      return Array.isArray(value) && def.items.every((item, at) => fits(item, value[at]));
    case 'object':
      if (!isRecord(value)) return false;
      for (const key in def.shape) {
        const member = def.shape[key];
        if (value[key] === undefined && member instanceof z.ZodDefault) value[key] = member.def.defaultValue;
        else if (!fits(member, value[key], (before as typeof value)?.[key])) return false;
      }
      return true;
    default:
      return z.safeParse(schema, value, FIRST_FAULT).success;
  }
}
