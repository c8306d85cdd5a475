/** Whether the long tests take all their seeds and their full sizes, which adds some minutes. */
export const isThorough = Boolean(process.env.PROPYARD_THOROUGH);
