// `npx vitest run test/project -u` rewrites the files in schemas/.
import { readdirSync, readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { builtInWorlds } from '../../src/engine/built-ins.ts';
import { pathSchema } from '../../src/engine/camera-path.ts';
import { scriptSchema } from '../../src/sim/script.ts';
import { layerKinds } from '../../src/world/registries.ts';
import { weaponFileSchema } from '../../src/world/weapon-definition.ts';
import { worldFileSchema } from '../../src/world/world-file.ts';

const root = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const toJson = (schema) => z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any', reused: 'ref' });

/** Each built-in kind of layer with its own keys, and any other kind with any. */
async function worldWithLayers() {
  const { element } = worldFileSchema.shape.layers.unwrap();
  const names = layerKinds.names();
  const known = await Promise.all(
    names.map(async (name) => {
      const { schema } = await layerKinds.get(name).load();
      return z.strictObject({ ...element.shape, kind: z.literal(name), ...(schema.in ?? schema).shape });
    }),
  );
  const other = element.extend({ kind: z.string().meta({ not: { enum: names } }) });
  return worldFileSchema.extend({ layers: z.array(z.union([...known, other])).optional() });
}

const schemas = {
  world: toJson(await worldWithLayers()),
  script: toJson(scriptSchema),
  weapon: toJson(weaponFileSchema),
  'camera-path': toJson(pathSchema),
};

test.each(Object.entries(schemas))('schemas/%s.json is up to date', async (name, schema) => {
  const text = JSON.stringify({ title: `Propyard ${name.replace('-', ' ')}`, ...schema }, null, 2);
  await expect(`${text}\n`).toMatchFileSnapshot(`../../schemas/${name}.json`);
});

const compile = (schema) => new Ajv({ strict: false }).compile(schema);
const isWorld = compile(schemas.world);

test.each(builtInWorlds.names())("an editor's validator accepts the world %s", async (name) => {
  isWorld(JSON.parse(JSON.stringify(await builtInWorlds.get(name).load())));
  expect(isWorld.errors).toBeNull();
});

test('it marks a mistyped key inside a layer, and lets a kind that it does not know through', () => {
  const worldOf = (layer) => ({ version: 1, layers: [layer] });
  expect(isWorld(worldOf({ kind: 'blocks', boxes: [] }))).toBe(true);
  expect(isWorld(worldOf({ kind: 'blocks', boxs: [] }))).toBe(false);
  expect(isWorld(worldOf({ kind: 'hills', height: 3 }))).toBe(true);
});

test('every whole file in the docs fits one of the schemas', () => {
  const checks = readdirSync(new URL('schemas', root)).map((name) => compile(JSON.parse(read(`schemas/${name}`))));
  const samples = readdirSync(new URL('docs', root))
    .filter((name) => name.endsWith('.md'))
    .flatMap((name) => [...read(`docs/${name}`).matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text))
    .filter((text) => /^version: 1/m.test(text));
  expect(samples.length).toBeGreaterThan(10);
  expect(samples.filter((text) => !checks.some((fits) => fits(parse(text))))).toEqual([]);
});
