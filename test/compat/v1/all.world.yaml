version: 1
name: All kinds
movement: { base: gmod }
spawn: { at: [0, 0, 0], yaw: 0 }
layers:
  - kind: blocks
    boxes: [{ min: [-30, -1, -30], max: [30, 0, 30], material: grass }]
  - { kind: voxel, structures: [{ file: tower.schem, at: [-10, 0, 10] }] }
  - { kind: sdf, shape: notch.shape.yaml, at: [8, 1, 0] }
  - { kind: level, rules: room.rules.yaml, seed: 3, at: [100, 0, 0] }
  - { kind: voxel, id: land, terrain: { seed: 7, bounds: { min: [300, 0, 0], max: [332, 200, 32] } } }
weapons: [mortar.weapon.yaml]
loadout: [pistol, mortar]
props:
  - { id: left, model: cube, size: [1, 1, 1], at: [-0.6, 0.5, -3] }
  - { id: right, model: cube, size: [1, 1, 1], at: [0.6, 0.5, -3] }
  - { id: cart, model: cart, at: [0, 1, 10] }
entities:
  - { type: door, id: gate, at: [-8, 1.5, -6], size: [3, 3, 0.2], path: [[-5, 1.5, -6]], wait: 30 }
  - { type: trigger, min: [-1, 0, -1], max: [1, 1, 1], on: { enter: [{ to: gate, input: open }] } }
  - { type: pickup, item: railgun, at: [0, 0.6, -15], respawn: 20 }
  - { type: slime, at: [15, 1, 15] }
