version: 1
generator: recipe
palette: { hue: [0, 360], saturation: [0.45, 0.7] }
terrain: { sea: [50, 68], hills: [8, 22], mountains: [40, 140], growth: [0.05, 0.12] }
species: [3, 4]
plants:
  fork: { axiom: FFA, rules: { A: 'F[&FAL]////[&FAL]////[&FAL]' }, rounds: 2, angle: [27, 36], height: [11, 17], leaf: [1.3, 1.9] }
  parasol: { axiom: FFFFFA, rules: { A: '[^FBL]/[^FBL]/[^FBL]/[^FBL]/[^FBL]/[^FL]', B: 'LF' }, rounds: 2, angle: [60, 72], height: [9, 14], leaf: [1.2, 1.8] }
  spire: { axiom: FFA, rules: { A: 'F[&FL]//[&FL]//FA' }, rounds: [4, 6], angle: [62, 80], shrink: [1, 1.4], height: [14, 21], leaf: [1, 1.5] }
  coral: { axiom: FA, rules: { A: '[+FAL]/[-FAL]' }, rounds: [2, 3], angle: [35, 50], height: [5, 9], leaf: [0.6, 0.9] }
  crook: { axiom: FFFA, rules: { A: 'F&F[^^^FL]A' }, rounds: [4, 5], angle: [18, 26], height: [9, 14], leaf: [1.2, 1.7] }
creatures: { species: [3, 4], length: [0.9, 2.4] }
