const GRAVITY = 9.81;
/** Real waves this short look frantic on a pool. */
const PACE = 0.55;

/** Length and height in metres, and heading in radians. No two lengths are in a simple ratio, so the sum never repeats. */
export const GERSTNER_WAVES = [
  { length: 7.13, height: 0.036, heading: 0.35 },
  { length: 4.37, height: 0.024, heading: -0.75 },
  { length: 2.57, height: 0.016, heading: 1.45 },
  { length: 1.51, height: 0.0095, heading: -2.2 },
  { length: 0.97, height: 0.0055, heading: 0.05 },
  { length: 0.59, height: 0.003, heading: 2.5 },
] as const;

const rows = GERSTNER_WAVES.map(({ length, height, heading }) => {
  const number = (2 * Math.PI) / length;
  const parts = [Math.cos(heading) * number, Math.sin(heading) * number, PACE * Math.sqrt(GRAVITY * number), height];
  return `vec4(${parts.map((part) => part.toFixed(5)).join(', ')})`;
});

/** `range` is the distance from the eye. A wave fades before its crests come too close on screen to tell apart. */
export const WAVES = /* glsl */ `
uniform bool waves;
// Radians per metre along x and z, radians per second, height.
const vec4 WAVE[${rows.length}] = vec4[](${rows.join(', ')});

float waveLength(vec4 wave) { return 6.28319 / length(wave.xy); }
float wavePhase(vec4 wave, vec2 place) { return dot(wave.xy, place) - mod(wave.z * time, 6.28319) + wave.z * 40.0; }
float waveHeight(vec4 wave, float range) {
  return waves ? wave.w * (1.0 - smoothstep(8.0, 28.0, range / waveLength(wave))) : 0.0;
}

/** Each point goes round in a circle, which gathers the water into crests. */
vec3 waveOffset(vec2 place, float range, float shortest) {
  vec3 offset = vec3(0.0);
  for (int n = 0; n < WAVE.length(); n++) {
    float phase = wavePhase(WAVE[n], place);
    float height = waveHeight(WAVE[n], range) * step(shortest, waveLength(WAVE[n]));
    offset.xz += normalize(WAVE[n].xy) * height * cos(phase);
    offset.y += height * sin(phase);
  }
  return offset;
}

/** How the normal leans in x and z, and the water's height in y. */
vec3 waveShape(vec2 place, float range) {
  vec3 shape = vec3(0.0);
  float upright = 1.0;
  for (int n = 0; n < WAVE.length(); n++) {
    float phase = wavePhase(WAVE[n], place);
    float height = waveHeight(WAVE[n], range);
    shape.xz -= WAVE[n].xy * height * cos(phase);
    shape.y += height * sin(phase);
    upright -= length(WAVE[n].xy) * height * sin(phase);
  }
  shape.xz /= upright;
  return shape;
}
`;
