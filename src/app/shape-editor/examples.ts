/** Shape files to start from, by name. */
export const EXAMPLES: Readonly<Record<string, string>> = {
  toadstool: `version: 1
parameters:
  cap: { value: 1.7, min: 1, max: 2.2 }
  lean: { value: 12, min: -25, max: 25 }
  blend: { value: 0.2, min: 0, max: 0.5 }
shape:
  smoothUnion:
    k: blend
    of:
      - cone: { radius: 0.33, topRadius: 0.2, height: 1.1 }
        color: "#f3e6cb"
        at: [0, 0.55, 0]
      # Any node can be coloured, turned and moved.
      - union:
          - smoothIntersect:
              k: 0.1
              of:
                - ellipsoid: { size: [cap, 1.2, cap] }
                - plane: { normal: [0, -1, 0] }
            color: "#e0452f"
          - intersect:
              - ellipsoid: { size: [cap, 1.2, cap] }
                round: 0.025
              - capsule: { radius: 0.1, height: 0.7 }
                repeat: { spacing: 0.44, count: [4, 1, 4] }
                at: [0, 0.45, 0]
            color: "#fff6e4"
        rotate: [0, 0, lean]
        at: [0, 1, 0]
      - ellipsoid: { size: [1.5, 0.25, 1.5] }
        noise: { amplitude: 0.025, frequency: 6 }
        color: "#6aa84f"
`,
  notch: `version: 1
parameters:
  bite: { value: 1, min: 0, max: 1.8 }
  seam: { value: 0, min: 0, max: 0.6 }
shape:
  smoothSubtract:
    k: seam
    of:
      - box: { size: [2, 2, 2] }
        color: "#4f8fd6"
      # A cutter with a colour paints the cut.
      - sphere: { radius: bite }
        color: "#ffa630"
        at: [1, 1, 1]
`,
  drops: `version: 1
parameters:
  apart: { value: 0.8, min: 0, max: 1.2 }
  seam: { value: 0.7, min: 0, max: 1 }
shape:
  smoothUnion:
    k: seam
    of:
      - sphere: { radius: 0.6 }
        color: "#ffa630"
        at: [-apart, 0, 0]
      - sphere: { radius: 0.5 }
        color: "#2fb5c4"
        at: [apart, 0, 0]
      - sphere: { radius: 0.4 }
        color: "#e0457b"
        at: [0, { parameter: apart, times: 1.2 }, 0]
`,
  vase: `version: 1
parameters:
  twist: { value: 60, min: -120, max: 120 }
  wall: { value: 0.06, min: 0.03, max: 0.15 }
shape:
  intersect:
    - smoothUnion:
        k: 0.4
        of:
          - prism: { sides: 6, radius: 0.4, height: 2.2 }
            color: "#f3e6cb"
            at: [0, 0.4, 0]
          - roundBox: { size: [1, 0.9, 1], radius: 0.12 }
            color: "#2f8fa8"
            at: [0, -0.25, 0]
      shell: wall
      twist: twist # degrees per metre
    # Cut the top off, to open it.
    - plane: { normal: [0, 1, 0], offset: 1.1 }
`,
  boulder: `version: 1
parameters:
  rough: { value: 0.14, min: 0, max: 0.25 }
  drift: { value: 0, min: 0, max: 3 }
shape:
  smoothUnion:
    k: 0.15
    of:
      - roundBox: { size: [1.7, 1.1, 1.3], radius: 0.4 }
        color: "#8d8f96"
        rotate: [8, 20, 10]
      - ellipsoid: { size: [1.3, 0.5, 1.1] }
        color: "#6aa84f"
        at: [0, 0.4, 0]
  noise:
    amplitude: rough
    frequency: 2
    octaves: 3
    offset: [drift, 0, 0]
`,
  bridge: `version: 1
parameters:
  hump: { value: -14, min: -25, max: 0 }
  arch: { value: 0.36, min: 0.1, max: 0.45 }
shape:
  union:
    - subtract:
        - box: { size: [3.6, 0.9, 0.9] }
        - capsule: { radius: arch, height: 1.4 }
          scale: [1, 1, 5]
          repeat: { spacing: 1.1, count: [3, 1, 1] }
          at: [0, -0.45, 0]
      color: "#d9b98a"
    - union:
        - cylinder: { radius: 0.035, height: 0.3 }
          repeat: { spacing: 0.3, count: [12, 1, 1] }
        - box: { size: [3.5, 0.06, 0.09] }
          at: [0, 0.16, 0]
      color: "#e0452f"
      at: [0, 0.58, 0.37]
      mirror: z
  bend: hump
`,
};
