import { MOST_BLOBS } from '../../sim/goo/goo-state.ts';
import { SNOW_SECONDS } from '../../sim/goo/measures.ts';

// What all that is traced through a distance field shares. Each part follows `ENVIRONMENT`.

/** The pools of lava that light their surroundings at once. */
export const MOST_EMBERS = 4;

export const FIELD_NOISE = /* glsl */ `
uniform highp sampler3D noiseCube;
uniform vec3 worldShift; // the render origin, less whole periods of the noise

/** Four smooth noises from 0 to 1, with features about a unit across. */
vec4 noiseAt(vec3 place) {
  vec3 part = fract(place);
  return textureLod(noiseCube, (floor(place) + part * part * (3.0 - 2.0 * part) + 0.5) / 32.0, 0.0);
}
`;

/** For a box that is drawn by its back faces, so that it works from inside too. */
export const MARCH = /* glsl */ `
uniform bool showSteps;

struct Ray { vec3 from, way; float enter, leave; };

bool isParallelView() { return projectionMatrix[3][3] == 1.0; }

Ray rayThrough(vec3 point, vec3 low, vec3 high) {
  Ray ray;
  // The sun's cameras have no eye.
  ray.way = isParallelView() ? -vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z) : normalize(point - cameraPosition);
  ray.from = isParallelView() ? point - ray.way * distance(low, high) : cameraPosition;
  vec3 rate = 1.0 / mix(ray.way, vec3(1e-9), lessThan(abs(ray.way), vec3(1e-9)));
  vec3 a = (low - ray.from) * rate, b = (high - ray.from) * rate, near = min(a, b), far = max(a, b);
  ray.enter = max(max(near.x, near.y), max(near.z, 0.0));
  ray.leave = min(min(far.x, far.y), far.z);
  return ray;
}

/** How near counts as touching: about a pixel, so that far and grazing rays do not run out of steps. */
float toleranceAt(float travelled) { return isParallelView() ? 0.004 : 0.0003 + 0.0007 * travelled; }

float depthOf(vec3 point) {
  vec4 clip = projectionMatrix * (viewMatrix * vec4(point, 1.0));
  return clamp(clip.z / max(clip.w, 1e-6) * 0.5 + 0.5, 0.0, 1.0);
}

/** Blue for few steps, through green and yellow to red. White has run out. */
vec4 stepColor(int steps, int most) {
  float share = sqrt(float(steps) / float(most));
  return vec4(steps >= most ? vec3(1.0) : clamp(1.5 - abs(4.0 * share - vec3(3.2, 2.0, 0.9)), 0.0, 1.0), 1.0);
}

/** A corner of a tetrahedron. A loop over them has the field's code compiled once, and not four times. */
vec3 corner(int n) { return vec3((n + 3) >> 1 & 1, n >> 1 & 1, n & 1) * 2.0 - 1.0; }

float smoothMin(float a, float b, float seam) {
  float overlap = max(seam - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap / (4.0 * seam);
}
`;

export const FIELD_LIGHT = /* glsl */ `
uniform vec4 embers[${MOST_EMBERS}]; // middle and radius, or a radius of 0

vec3 emberLight(vec3 point, vec3 normal) {
  float light = 0.0;
  for (int n = 0; n < ${MOST_EMBERS}; n++) {
    if (embers[n].w == 0.0) break;
    vec3 offset = embers[n].xyz + vec3(0.0, 0.25 * embers[n].w, 0.0) - point;
    float apart = length(offset), beyond = max(apart - 0.8 * embers[n].w, 0.0) / (0.3 + 0.22 * embers[n].w);
    light += (0.45 + 0.55 * dot(normal, offset) / apart) / (1.0 + beyond * beyond * (1.0 + 0.4 * beyond));
  }
  return vec3(3.2, 0.8, 0.12) * clamp(light, 0.0, 1.2) * (0.93 + 0.07 * sin(time * 2.3 + point.x));
}

/** \`sun\` and \`open\` are the shares of the sun and of the sky that reach the point. */
vec3 lightField(vec3 albedo, vec3 point, vec3 normal, vec3 ambient, float sun, float open, float gloss) {
  vec3 toEye = normalize(cameraPosition - point);
  float facing = max(dot(normal, sunDirection), 0.0) * sun;
  vec3 light = albedo * ((ambient + emberLight(point, normal)) * open + sunColor * facing * (0.6 + 0.4 * open));
  float sharpness = exp2(2.0 + 7.0 * gloss), grazing = pow(1.0 - clamp(dot(normal, toEye), 0.0, 0.999), 5.0);
  float peak = pow(max(dot(normal, normalize(toEye + sunDirection)), 1e-4), sharpness) * (sharpness + 2.0) / 8.0;
  float skyward = smoothstep(-0.3, 0.4, reflect(-toEye, normal).y);
  return light + gloss * (0.05 * peak * facing * sunColor + (0.05 + 0.7 * grazing) * ambient * (0.5 + 1.2 * skyward) * open);
}
`;

export const SNOWFALL = /* glsl */ `
uniform vec4 snowfalls[${MOST_BLOBS.snow}]; // x, z, radius or 0, seconds since it began

/** How hard it snows here, and how far that has covered the ground, both from 0 to 1. */
vec2 snowAt(vec3 point) {
  vec2 snow = vec2(0.0);
  for (int n = 0; n < ${MOST_BLOBS.snow}; n++) {
    vec4 fall = snowfalls[n];
    if (fall.z == 0.0) break;
    float within = clamp((fall.z - distance(point.xz, fall.xy)) / min(0.4 * fall.z, 5.0), 0.0, 1.0);
    snow = max(snow, within * min(fall.w / vec2(2.0, ${SNOW_SECONDS}.0), 1.0));
  }
  return snow;
}
`;

/** The surface of clay and of shapes. It follows `FIELD_NOISE` and `SNOWFALL`. */
export const CLAY_SURFACE = /* glsl */ `
uniform vec4 brush; // the viewer's: middle and radius, or a radius of 0

/** Snow takes the flattest ground first. \`lying\` is the most of it that may lie here. Gives its share of the surface. */
float snowOver(inout vec3 albedo, vec3 point, vec3 normal, float lying) {
  float cover = min(snowAt(point).y, lying);
  if (cover <= 0.0) return 0.0;
  vec3 place = point + worldShift;
  float drift = noiseAt(place * 1.25).r * 0.6 + noiseAt(place * 6.0).g * 0.4;
  float share = smoothstep(0.0, 0.07, normal.y * 0.75 - 1.22 + 0.66 * cover + 0.32 * drift) * smoothstep(0.0, 0.15, cover);
  albedo = mix(albedo, vec3(0.82, 0.87, 0.95), share);
  return share;
}

vec3 withBrush(vec3 light, vec3 point) {
  if (brush.w == 0.0) return light;
  float beyond = distance(point, brush.xyz) - brush.w, width = 0.012 + 0.002 * distance(point, cameraPosition);
  return mix(light, vec3(1.6, 1.4, 1.0), 0.55 * fadeOut(0.5 * width, width, abs(beyond)) + 0.03 * step(beyond, 0.0));
}
`;
