import { InputError } from '../../../core/errors.ts';

/** Each becomes an object. An array of numbers is one tag. */
export const MOST_TAGS = 8_000_000;
/** As in Minecraft. */
export const DEEPEST_TAG = 512;

const Type = { end: 0, text: 8, list: 9, compound: 10 };
const NUMBER_BYTES: Record<number, number | undefined> = { 1: 1, 2: 2, 3: 4, 4: 8, 5: 4, 6: 8 };
const ARRAY_BYTES: Record<number, number | undefined> = { 7: 1, 11: 4, 12: 8 };

export const notNbt = () =>
  new InputError('This is not an NBT file of Minecraft: Java Edition, or it is cut short or damaged.');

/** Walks the tags without making them, since the library allocates whatever a count says. */
export function checkNbt(bytes: Uint8Array): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [at, tags] = [0, 0];

  function pass(length: number): number {
    if (length < 0 || at + length > bytes.length) throw notNbt();
    at += length;
    return at - length;
  }
  const passText = () => pass(view.getUint16(pass(2)));

  function passTag(type: number, depth: number): void {
    if (++tags > MOST_TAGS) throw new InputError(`It has more than the limit of ${MOST_TAGS} tags.`);
    if (depth > DEEPEST_TAG) throw new InputError(`Its tags nest deeper than the limit of ${DEEPEST_TAG}.`);
    const [number, item] = [NUMBER_BYTES[type], ARRAY_BYTES[type]];
    if (number) pass(number);
    else if (item) pass(item * view.getInt32(pass(4)));
    else if (type === Type.text) passText();
    else if (type === Type.list) {
      const inner = bytes[pass(1)];
      for (let left = view.getInt32(pass(4)); left > 0; left--) passTag(inner, depth + 1);
    } else if (type === Type.compound) {
      for (let inner = bytes[pass(1)]; inner !== Type.end; inner = bytes[pass(1)]) {
        passText();
        passTag(inner, depth + 1);
      }
    } else throw notNbt();
  }

  const root = bytes[pass(1)];
  passText();
  passTag(root, 0);
}
