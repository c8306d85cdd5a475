import { GlbBuilder } from '../assets/gltf/glb-builder.ts';
import type { Mesh } from '../assets/surface.ts';
import { type Bounds, boundsOverlap, emptyBounds, growBounds } from '../core/bounds.ts';
import { InputError } from '../core/errors.ts';
import { groupBy } from '../core/group.ts';
import { quat, quatFromAngles } from '../core/quat.ts';
import { add, readVec3, subtract, toTriple, type Vec3, vec3 } from '../core/vec3.ts';
import { createSimulation } from '../sim/create-simulation.ts';
import type { PlacedLayer, World } from '../world/world.ts';

export interface ExportOptions {
  /** Only what reaches into this box. An endless world needs one. */
  region?: Bounds;
}

/** A layer wider than this, in metres, is endless. */
const WIDEST = 100_000;

const holds = (region: Bounds | undefined, point: Readonly<Vec3>) =>
  !region || boundsOverlap(region, { min: point, max: point });

/** The triangles that reach into the box, with only the vertices that they use. */
function within(mesh: Mesh, region: Bounds): Mesh {
  const kept = new Map<number, number>();
  const indices: number[] = [];
  const point = vec3();
  for (let at = 0; at < mesh.indices.length; at += 3) {
    const corners = [...mesh.indices.subarray(at, at + 3)];
    const box = emptyBounds();
    for (const vertex of corners) growBounds(box, readVec3(point, mesh.positions, 3 * vertex));
    if (!boundsOverlap(box, region)) continue;
    for (const vertex of corners) indices.push(kept.get(vertex) ?? kept.set(vertex, kept.size).size - 1);
  }
  const vertices = [...kept.keys()];
  const pick = (values: Float32Array, size: number) =>
    new Float32Array(vertices.length * size).map(
      (_, at) => values[vertices[Math.floor(at / size)] * size + (at % size)],
    );
  const { positions, normals, uvs, colors, lightmapUvs } = mesh;
  return {
    ...mesh,
    ...{
      positions: pick(positions, 3),
      normals: pick(normals, 3),
      uvs: pick(uvs, 2),
      indices: Uint32Array.from(indices),
    },
    ...{ colors: colors && pick(colors, 3), lightmapUvs: lightmapUvs && pick(lightmapUvs, 2) },
  };
}

/** The ending of a node's name, by which a `gltf` layer knows what it is. */
function endingOf({ isScenery, material: { shading, decal, blend } }: Mesh): string {
  return isScenery || shading === 'water' || decal !== undefined || blend === 'additive' ? '-nocol' : '';
}

/** Names that would read as a role are spoilt on purpose. */
const plain = (name: string) => `(${name})`;

async function addLayer(
  builder: GlbBuilder,
  { id, layer, offset }: PlacedLayer,
  region: Bounds | undefined,
): Promise<void> {
  const local = region && { min: subtract(vec3(), region.min, offset), max: subtract(vec3(), region.max, offset) };
  if (!local && layer.meshesIn && layer.bounds.max.x - layer.bounds.min.x > WIDEST)
    throw new InputError('This world is endless. Give the corners of a part of it, with --from and --to.');
  const { meshes, scatters = [] } = await layer.geometry();
  const all = [
    ...meshes.map((mesh) => (local ? within(mesh, local) : mesh)),
    ...(layer.meshesIn?.(local ?? layer.bounds) ?? []),
  ];
  for (const [ending, group] of groupBy(all, endingOf)) {
    const mesh = builder.mesh(
      id,
      group.filter(({ material }) => material.shading !== 'sky'),
    );
    if (mesh) builder.place(plain(id) + ending, mesh, toTriple(offset));
  }
  for (const [index, scatter] of scatters.entries()) {
    const copies = scatter.copies.filter(({ bounds }) => !local || boundsOverlap(bounds, local));
    const mesh = copies.length > 0 ? builder.mesh(`${id} model ${index}`, scatter.meshes) : null;
    for (const { position, rotation, scale } of mesh ? copies : [])
      builder.place(plain(`${id} model ${index}`), mesh, toTriple(add(vec3(), position, offset)), rotation, [
        scale,
        scale,
        scale,
      ]);
  }
}

async function addProps(builder: GlbBuilder, world: World, region: Bounds | undefined): Promise<void> {
  const sim = await createSimulation(world);
  const props = sim.state.props.filter(({ position, hidden }) => !hidden && holds(region, position));
  sim.dispose();
  for (const copies of groupBy(props, ({ model, color }) => `${model} ${color}`).values()) {
    const [{ model: name, color }] = copies;
    const model = world.catalog.model(name);
    await model.prepare?.();
    const mesh = model.limb ? null : builder.mesh(name.slice(0, 80), model.meshes(), color);
    for (const { id, role, position, rotation, size, mass, frozen } of mesh ? copies : []) {
      const stretch = [size.x / model.size.x, size.y / model.size.y, size.z / model.size.z] as const;
      const label = role === 'prop' ? `${id}-prop` : plain(id) + (role === 'pickup' ? '-nocol' : '');
      const node = builder.place(label, mesh, toTriple(position), rotation, stretch);
      if (role === 'prop') node.setExtras({ mass, frozen });
    }
  }
}

/** A world as it starts, or as its save has it, as a binary glTF scene with textures and baked light. */
export async function exportWorld(world: World, { region }: ExportOptions = {}): Promise<Uint8Array> {
  const builder = new GlbBuilder(world.name);
  for (const placed of world.layers) await addLayer(builder, placed, region);
  await addProps(builder, world, region);
  if (builder.isEmpty) throw new InputError(`There is nothing to export${region ? ' between those corners' : ''}.`);
  for (const { position, yaw } of world.spawns)
    if (holds(region, position)) builder.place('spawn', null, toTriple(position), quatFromAngles(quat(), yaw));
  return builder.write();
}
