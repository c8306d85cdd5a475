// Small skinned and animated .glb files, laid out as Mixamo's are after a trip through Blender.
import { Document, NodeIO } from '@gltf-transform/core';
import * as THREE from 'three';

const turn = (x = 0, y = 0, z = 0) => new THREE.Quaternion().setFromEuler(new THREE.Euler(x, y, z));

const TEAM = '#ffffff';

function startFile() {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const paints = new Map();
  function primitive(geometry, color) {
    if (!paints.has(color)) {
      const factor = [...new THREE.Color(color).toArray(), 1];
      paints.set(
        color,
        document
          .createMaterial(color === TEAM ? 'Team' : color)
          .setBaseColorFactor(factor)
          .setMetallicFactor(0),
      );
    }
    return document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', geometry.attributes.position.array))
      .setAttribute('NORMAL', accessor('VEC3', geometry.attributes.normal.array))
      .setIndices(accessor('SCALAR', geometry.index.array))
      .setMaterial(paints.get(color));
  }
  /** Each track is a node, a path, and evenly spaced values. */
  function addClip(name, seconds, tracks) {
    const clip = document.createAnimation(name);
    for (const [node, path, keys] of tracks) {
      const times = Float32Array.from(keys, (_, key) => (key * seconds) / (keys.length - 1));
      const sampler = document
        .createAnimationSampler()
        .setInput(accessor('SCALAR', times))
        .setOutput(accessor(path === 'rotation' ? 'VEC4' : 'VEC3', Float32Array.from(keys.flat())));
      clip.addSampler(sampler);
      clip.addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
    }
  }
  return { document, scene, accessor, primitive, addClip, finish: () => new NodeIO().writeBinary(document) };
}

const SIDES = [
  ['Left', 1],
  ['Right', -1],
];
const [SKIN, COAT, TROUSERS, DARK] = ['#e8b48c', '#1fb04a', '#3a4a8c', '#22252c'];

/** Name, parent, joint, and the end, radius and colour of its flesh. In metres: 1.8 tall in a T, facing +Z. */
const BONES = [
  ['Hips', '', [0, 0.95, 0], [0, 1.02, 0], 0.14, TEAM],
  ['Spine', 'Hips', [0, 1.08, 0], [0, 1.16, 0], 0.14, COAT],
  ['Spine2', 'Spine', [0, 1.28, 0], [0, 1.36, 0], 0.16, COAT],
  ['Head', 'Spine2', [0, 1.64, 0], [0, 1.68, 0], 0.12, SKIN],
  ...SIDES.flatMap(([side, x]) => [
    [`${side}Arm`, 'Spine2', [0.2 * x, 1.43, 0], [0.46 * x, 1.43, 0], 0.055, COAT],
    [`${side}ForeArm`, `${side}Arm`, [0.46 * x, 1.43, 0], [0.7 * x, 1.43, 0], 0.045, COAT],
    [`${side}Hand`, `${side}ForeArm`, [0.72 * x, 1.43, 0], [0.78 * x, 1.43, 0], 0.045, SKIN],
    [`${side}UpLeg`, 'Hips', [0.09 * x, 0.88, 0], [0.09 * x, 0.5, 0], 0.08, TROUSERS],
    [`${side}Leg`, `${side}UpLeg`, [0.09 * x, 0.5, 0], [0.09 * x, 0.12, 0], 0.06, TROUSERS],
    [`${side}Foot`, `${side}Leg`, [0.09 * x, 0.05, 0], [0.09 * x, 0.05, 0.14], 0.05, DARK],
  ]),
];

const cycle = (at) => Array.from({ length: 17 }, (_, key) => at(key / 16, Math.sin((key * Math.PI) / 8)));
const armsDown = (swing = 0) => ({ LeftArm: [swing, 0, -1.35], RightArm: [-swing, 0, 1.35] });
const AIM = {
  RightArm: [0, 1.3, 0.5],
  RightForeArm: [0, 0.5, -0.3],
  LeftArm: [0, -1.3, -0.6],
  LeftForeArm: [0, -1, 0.3],
};
const stepping = (size) => (share, wave) => ({
  ...armsDown(0.8 * size * wave),
  ...{ LeftUpLeg: [-size * wave], RightUpLeg: [size * wave] },
  ...{ LeftLeg: [size * (1 + wave) * 0.7], RightLeg: [size * (1 - wave) * 0.7] },
  // It was exported with its travel.
  shift: [0, 0, 3 * size * share],
});
const tucked = (bend) => ({ LeftUpLeg: [-bend], RightUpLeg: [-bend], LeftLeg: [1.7 * bend], RightLeg: [1.7 * bend] });

/** By name: seconds, and the turns of bones at each moment. */
const CLIPS = {
  Idle: [2, (_, wave) => ({ ...armsDown(), Spine2: [0.02 * wave] })],
  Walking: [1, stepping(0.45)],
  Running: [0.7, stepping(0.9)],
  Jump: [1, (share) => ({ ...tucked(Math.sin(share * Math.PI)), shift: [0, 0.5 * Math.sin(share * Math.PI), 0] })],
  'Crouch Idle': [1, () => ({ ...armsDown(), ...tucked(1.5), Spine: [0.5], shift: [0, -0.47, 0] })],
  'Rifle Aiming': [1, () => AIM],
  Firing: [0.3, (share) => ({ ...AIM, Spine2: [-0.25 * (1 - share)] })],
  Dying: [0.8, (share) => ({ Hips: [-1.55 * share * share], shift: [0, -0.8 * share * share, 0] })],
};

export async function writeFigure({
  boneName = (name) => `mixamorig:${name}`,
  clipName = (name) => `Armature|${name}`,
} = {}) {
  const { document, scene, accessor, primitive, addClip, finish } = startFile();
  // In centimetres with Z up, as an FBX file leaves it.
  const [lying, standing] = [turn(Math.PI / 2), turn(-Math.PI / 2)];
  const armature = document.createNode('Armature').setRotation(lying.toArray()).setScale([0.01, 0.01, 0.01]);
  const [skin, mesh, nodes] = [document.createSkin(), document.createMesh(), {}];
  const indexOf = (wanted) => BONES.findIndex(([name]) => name === wanted);
  const hipsAt = (shift = [0, 0, 0]) =>
    new THREE.Vector3(...BONES[0][2])
      .add(new THREE.Vector3(...shift))
      .multiplyScalar(100)
      .applyQuaternion(standing)
      .toArray();
  BONES.forEach(([name, parent, joint, end, radius, color], bone) => {
    nodes[name] = document.createNode(boneName(name));
    if (parent) nodes[name].setTranslation(joint.map((value, axis) => 100 * (value - BONES[indexOf(parent)][2][axis])));
    else nodes[name].setTranslation(hipsAt()).setRotation(standing.toArray());
    (nodes[parent] ?? armature).addChild(nodes[name]);
    skin.addJoint(nodes[name]);

    const [from, to] = [new THREE.Vector3(...joint), new THREE.Vector3(...end)];
    const along = to.clone().sub(from).normalize();
    const flesh = new THREE.CapsuleGeometry(radius, from.distanceTo(to), 4, 10)
      .applyQuaternion(new THREE.Quaternion().setFromUnitVectors(new THREE.Vector3(0, 1, 0), along))
      .translate(...from.clone().lerp(to, 0.5).toArray());
    const visor = name === 'Head' && new THREE.BoxGeometry(0.17, 0.05, 0.08).translate(0, 1.68, 0.09);
    for (const [geometry, paint] of [[flesh, color], ...(visor ? [[visor, DARK]] : [])]) {
      const { position } = geometry.attributes;
      const [joints, weights] = [new Uint8Array(4 * position.count), new Float32Array(4 * position.count)];
      for (let vertex = 0; vertex < position.count; vertex++) {
        const isBehind =
          parent && new THREE.Vector3().fromBufferAttribute(position, vertex).sub(from).dot(along) < -0.01;
        joints.set([bone, isBehind ? indexOf(parent) : 0], 4 * vertex);
        weights.set(isBehind ? [0.75, 0.25] : [1, 0], 4 * vertex);
      }
      const part = primitive(geometry, paint).setAttribute('JOINTS_0', accessor('VEC4', joints));
      mesh.addPrimitive(part.setAttribute('WEIGHTS_0', accessor('VEC4', weights)));
    }
  });
  scene.addChild(armature).addChild(document.createNode('Body').setMesh(mesh).setSkin(skin));
  const binds = BONES.flatMap(([name]) =>
    new THREE.Matrix4().fromArray(nodes[name].getWorldMatrix()).invert().toArray(),
  );
  skin.setInverseBindMatrices(accessor('MAT4', Float32Array.from(binds)));

  for (const [name, [seconds, at]] of Object.entries(CLIPS)) {
    const poses = cycle(at);
    const tracks = Object.keys(poses[0]).map((bone) => {
      if (bone === 'shift') return [nodes.Hips, 'translation', poses.map(({ shift }) => hipsAt(shift))];
      const base = bone === 'Hips' ? standing : turn();
      return [
        nodes[bone],
        'rotation',
        poses.map((pose) =>
          base
            .clone()
            .multiply(turn(...pose[bone]))
            .toArray(),
        ),
      ];
    });
    if (clipName(name)) addClip(clipName(name), seconds, tracks);
  }
  return finish();
}

/** A magenta gun that points along −Z from its grip. With `isViewmodel`, it is before a camera, with an arm and clips. */
export async function writeGun({ isViewmodel = false } = {}) {
  const { document, scene, primitive, addClip, finish } = startFile();
  const box = (size, at, color) => primitive(new THREE.BoxGeometry(...size).translate(...at), color);
  const part = (name, ...boxes) => {
    const mesh = document.createMesh();
    for (const each of boxes) mesh.addPrimitive(each);
    return document.createNode(name).setMesh(mesh);
  };
  const gun = part(
    'Gun',
    box([0.06, 0.07, 0.36], [0, 0.07, -0.12], '#e020c0'),
    box([0.04, 0.13, 0.05], [0, -0.01, 0], DARK),
  );
  const magazine = part('Magazine', box([0.035, 0.12, 0.06], [0, -0.02, -0.16], '#ffb020'));
  scene.addChild(gun.addChild(magazine).addChild(document.createNode('Muzzle').setTranslation([0, 0.07, -0.3])));
  if (!isViewmodel) return finish();

  const at = (up = 0, back = 0) => [0.18, -0.2 + up, -0.55 + back];
  gun
    .setTranslation(at())
    .addChild(
      part('Arm', box([0.07, 0.07, 0.08], [0, -0.02, 0.02], SKIN), box([0.08, 0.08, 0.4], [0, -0.04, 0.25], COAT)),
    );
  addClip('idle', 2, [[gun, 'translation', cycle((_, wave) => at(0.003 * wave))]]);
  addClip('draw', 0.4, [[gun, 'translation', [at(-0.3), at()]]]);
  addClip('shoot', 0.2, [[gun, 'translation', [at(), at(0.02, 0.1), at(0.01, 0.04), at()]]]);
  addClip('reload', 1, [
    [gun, 'rotation', [turn(), turn(0.3, 0.5, -0.6), turn(0.3, 0.5, -0.6), turn()].map((each) => each.toArray())],
    [magazine, 'translation', cycle((share) => [0, -0.12 * Math.sin(share * Math.PI), 0])],
  ]);
  return finish();
}
