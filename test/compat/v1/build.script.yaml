version: 1
steps:
  - { ticks: 20 }
  - { run: tool weld, look: [12, -20], hold: [fire] }
  - { ticks: 10 }
  - { look: [-12, -20], hold: [fire] }
  - { run: ["setblock 3 0 3 brick", "clay carve 7 2 0 0.8", "weapon pistol damage 31", "bot add", "give mortar"], ticks: 20 }
  - { look: [90, 30], hold: [fire], ticks: 2 }
  - { hold: [forward], ticks: 30 }
