const from = (module, name) => async () => (await import(/* @vite-ignore */ `./${module}.ts`))[name]();
const group = (module, names) => Object.fromEntries(names.split(' ').map((name) => [name, from(module, name)]));

/** By name, what makes a target's samples. */
export const TARGETS = {
  ...group('source', 'bsp entities packed vtf vmt mdl archive gameinfo wav'),
  ...group('models', 'vox nbt glb avatar gltf picture shape'),
  ...group('levels', 'rules recipe wfc tiled ldtk'),
  ...group('worlds', 'world weapon script camera save'),
  ...group('network', 'upstream downstream replay'),
};
