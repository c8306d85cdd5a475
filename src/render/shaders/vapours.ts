import { CAMERA, ENVIRONMENT, SHADOW } from './common.ts';
import { FIELD_LIGHT, FIELD_NOISE, MARCH, SNOWFALL } from './fields.ts';

export const SMOKE_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position; // from 0 to 1
in vec4 place; // and radius
in vec4 color; // and density
in vec4 ambient; // light, and share of the sun
in vec2 look; // seed, seconds of age
out vec3 vPoint;
flat out vec4 vPlace, vColor, vAmbient;
flat out vec2 vLook;

void main() {
  vPlace = place;
  vColor = color;
  vAmbient = ambient;
  vLook = look;
  vPoint = place.xyz + (position * 2.0 - 1.0) * place.w;
  gl_Position = projectionMatrix * (viewMatrix * vec4(vPoint, 1.0));
}
`;

export const SMOKE_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
${SHADOW}
${FIELD_NOISE}
${MARCH}
${FIELD_LIGHT}
uniform int smokeSteps;
in vec3 vPoint;
flat in vec4 vPlace, vColor, vAmbient;
flat in vec2 vLook;

/** \`local\` is in radii. */
float densityAt(vec3 local) {
  vec3 place = local * 2.1 + vLook.x + vec3(0.0, -0.3 * vLook.y, 0.0);
  float billows = noiseAt(place).r * 0.65 + noiseAt(place * 2.6 + 0.25 * vLook.y).g * 0.35;
  return clamp((0.97 - length(local) - 0.75 * (1.0 - billows)) * 4.0, 0.0, 1.0);
}

void main() {
  vec3 way = normalize(vPoint - cameraPosition), from = (cameraPosition - vPlace.xyz) / vPlace.w;
  float middle = -dot(from, way), room = 0.8 - dot(from, from) + middle * middle;
  if (room <= 0.0) discard;
  float enter = max(middle - sqrt(room), 0.0), stride = (middle + sqrt(room) - enter) / float(smokeSteps);
  if (stride <= 0.0) discard;
  float jitter = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
  vec3 sun = sunColor * vAmbient.a * sunlight(vPlace.xyz, sunDirection);
  vec3 light = vec3(0.0);
  float clear = 1.0, front = -1.0;
  int steps = 0;
  for (; steps < smokeSteps && clear > 0.03; steps++) {
    float travelled = enter + (float(steps) + jitter) * stride;
    vec3 local = from + way * travelled;
    float density = densityAt(local);
    if (density <= 0.0) continue;
    if (front < 0.0) front = travelled;
    float stopped = clear * (1.0 - exp(-density * vColor.a * stride * 5.0));
    float sunlit = exp(-2.0 * densityAt(local + sunDirection * 0.28) * min(vColor.a * 1.5, 1.0));
    light += stopped * (vAmbient.rgb * (1.05 + 0.5 * local.y) + sun * (0.1 + 0.55 * sunlit));
    clear -= stopped;
  }
  if (front < 0.0) discard;
  // What stands in the smoke hides it from where it first thickens, so the edge between them is ragged and not a cut.
  vec3 point = cameraPosition + way * front * vPlace.w;
  gl_FragDepth = depthOf(point);
  float alpha = max(1.0 - clear, 1e-4);
  light = vColor.rgb * (light / alpha + 0.6 * emberLight(point, vec3(0.0, -1.0, 0.0)));
  pixel = showSteps ? stepColor(steps, 56) : vec4(seenAt(light, point), 1.0) * alpha;
}
`;

/** Metres: the side of the cube around the eye that flakes fill. */
const FLURRY = 32;

export const FLAKE_VERTEX = /* glsl */ `
${CAMERA}
${FIELD_NOISE}
${SNOWFALL}
uniform float shelter; // metres around the eye in which none falls
in vec3 position;
out vec2 vOffset;
flat out vec4 vFlake; // place and opacity

void main() {
  vec4 seed = fract(float(gl_InstanceID) * vec4(0.8566749, 0.7338919, 0.6287067, 0.5385973));
  seed.xyz = fract(seed.xyz + 0.13 * sin(seed.yzx * 91.0 + seed.w * 57.0));
  vec3 place = seed.xyz * ${FLURRY}.0 + vec3(0.25, -0.7 - 0.6 * seed.w, 0.1) * time;
  place.xz += 0.25 * sin(time * vec2(1.1, 0.8) + seed.wy * 40.0);
  vec3 fromEye = mod(place - worldShift - cameraPosition, ${FLURRY}.0) - ${FLURRY / 2}.0;
  place = cameraPosition + fromEye;
  float range = length(fromEye);
  float opacity = snowAt(place).x * (1.0 - smoothstep(${FLURRY * 0.35}, ${FLURRY / 2}.0, range)) * smoothstep(0.4, 1.0, range - shelter);
  vOffset = position.xy;
  vFlake = vec4(place, opacity);
  float radius = opacity > 0.0 ? 0.016 + 0.012 * seed.w + 0.0016 * range : 0.0;
  gl_Position = projectionMatrix * (viewMatrix * vec4(place, 1.0) + vec4(position.xy * radius, 0.0, 0.0));
}
`;

export const FLAKE_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
in vec2 vOffset;
flat in vec4 vFlake;

void main() {
  pixel = vec4(seenAt(ambientAbove * 1.6 + sunColor * 0.6, vFlake.xyz), 1.0) * vFlake.w * fadeOut(0.4, 1.0, length(vOffset));
}
`;

/** A ribbon that faces the eye. `position` is the share of the way and the side. */
export const ENERGY_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position, start, end, color;
out vec4 vBeam; // metres along, side, metres left, and a measure along it that is even on the screen
flat out vec3 vColor;

void main() {
  float way = position.x * position.x, span = distance(start, end);
  vec3 point = mix(start, end, way), sight = point - cameraPosition, sideways = cross(end - start, sight);
  float halfWidth = min(0.012 + 0.05 * length(sight), 0.2 + 0.004 * length(sight));
  point += sideways / max(length(sideways), 1e-6) * position.y * halfWidth;
  vBeam = vec4(way * span, position.y, (1.0 - way) * span, log(1.0 + 2.0 * way * span) + 0.25 * way * span);
  vColor = color;
  gl_Position = projectionMatrix * (viewMatrix * vec4(point, 1.0));
}
`;

export const ENERGY_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
${FIELD_NOISE}
in vec4 vBeam;
flat in vec3 vColor;

/** Glow falls off with the distance to a filament. */
float glowAround(float distance, float width) { return width * width / (distance * distance + width * width); }

void main() {
  float side = vBeam.y, along = vBeam.w;
  float swing = smoothstep(0.0, 0.4, vBeam.x) * smoothstep(0.0, 0.6, vBeam.z);
  vec4 arcs = noiseAt(vec3(along * 3.0 - time * 9.0, time * 7.0, 0.5)) + 0.4 * noiseAt(vec3(along * 11.0 - time * 20.0, time * 13.0, 9.5));
  arcs = (arcs - 0.7) * swing;
  float core = glowAround(side - 0.12 * arcs.x, 0.07 + 0.02 * sin(along * 8.0 - time * 25.0));
  float sparks = 0.8 * glowAround(side - 1.1 * arcs.y, 0.025) + 0.6 * glowAround(side - 1.1 * arcs.z, 0.02);
  float edge = 1.0 - side * side, halo = glowAround(side, 0.35) * edge, white = min(core * 1.2 + sparks, 1.0) * edge;
  // It covers a little as well as adding, so that it shows against a bright sky.
  pixel = vec4(mix(sqrt(vColor) * max(halo, white), vec3(1.0), white * white), max(halo * 0.8, white));
}
`;
