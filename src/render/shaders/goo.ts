import { SLIME_SEAT } from '../../sim/goo/measures.ts';
import { CAMERA, ENVIRONMENT, SHADOW } from './common.ts';
import { FIELD_LIGHT, FIELD_NOISE, MARCH } from './fields.ts';

/** The box around some blobs that may run together. */
export const CLUSTER_VERTEX = /* glsl */ `
${CAMERA}
in vec3 position; // from 0 to 1
in vec4 low; // and the first row of the blobs
in vec4 high; // and how many
in vec4 ambient; // light, and share of the sun
out vec3 vPoint;
flat out vec4 vLow, vHigh, vAmbient;

void main() {
  vLow = low;
  vHigh = high;
  vAmbient = ambient;
  vPoint = mix(low.xyz, high.xyz, position);
  gl_Position = projectionMatrix * (viewMatrix * vec4(vPoint, 1.0));
}
`;

/** `field` defines `float field(vec3)`, and `shade` defines `vec3 shade(vec3 point, vec3 normal, vec3 way)`. */
const clusterFragment = (field: string, shade: string) => /* glsl */ `
${ENVIRONMENT}
${FIELD_NOISE}
${MARCH}
uniform highp sampler2D blobs;
in vec3 vPoint;
flat in vec4 vLow, vHigh, vAmbient;

const int STEPS = 56;

vec4 blob(int n, int column) { return texelFetch(blobs, ivec2(column, int(vLow.w) + n), 0); }
${field}
#ifndef CASTER
${SHADOW}
${FIELD_LIGHT}

/** Highlights for something wet. */
vec3 wetShine(vec3 normal, vec3 way, vec3 sun) {
  vec3 mirrored = reflect(way, normal);
  float edge = 1.0 - min(abs(dot(normal, way)), 1.0), toSun = max(dot(mirrored, sunDirection), 1e-4);
  float glint = 1.6 * smoothstep(0.985, 0.997, toSun) + 0.1 * pow(toSun, 12.0);
  return (skyGradient(mirrored) * 0.5 * vAmbient.a + vAmbient.rgb * 0.6) * (0.04 + 0.5 * smoothstep(0.35, 0.9, edge) * edge) + sun * glint;
}
${shade}
#endif

void main() {
  Ray ray = rayThrough(vPoint, vLow.xyz, vHigh.xyz);
  float travelled = ray.enter;
  int steps = 0;
  for (; steps < STEPS && travelled <= ray.leave; steps++) {
    float gap = field(ray.from + ray.way * travelled);
    if (gap < toleranceAt(travelled)) break;
    travelled += gap;
  }
  vec3 point = ray.from + ray.way * min(travelled, ray.leave);
#ifdef CASTER
  if (travelled > ray.leave) discard;
  gl_FragDepth = depthOf(point + ray.way * (isParallelView() ? 0.06 : 0.0));
  pixel = vec4(1.0);
#else
  if (showSteps) {
    gl_FragDepth = depthOf(travelled > ray.leave ? ray.from + ray.way * ray.enter : point);
    pixel = stepColor(steps, STEPS);
    return;
  }
  if (travelled > ray.leave) discard;
  gl_FragDepth = depthOf(point);
  vec3 normal = vec3(0.0, 1e-9, 0.0);
  for (int n = min(steps, 0); n < 4; n++) normal += corner(n) * field(point + corner(n) * 0.002);
  normal = normalize(normal);
  pixel = oneMaterial ? plainGrey(-normal) : vec4(seenAt(shade(point, normal, ray.way), point), 1.0);
#endif
}
`;

/** A slime's row: middle and radius; colour and anger; stretch, cosine and sine of yaw, phase; then its wounds. */
const SLIME_FIELD = /* glsl */ `
const float SEAT = ${SLIME_SEAT};
const vec3 EYE = vec3(0.33, 0.27, -0.72);

/** In radii, with the face towards −z and the squash undone. */
vec3 intoSlime(vec3 point, vec4 place, vec4 pose) {
  vec3 local = (point - place.xyz) / place.w;
  local.xz = mat2(pose.y, pose.z, -pose.z, pose.y) * local.xz * sqrt(pose.x);
  local.y = (local.y + SEAT) / pose.x - SEAT;
  return local;
}

float toWounds(int n, vec3 local) {
  float least = 1.0;
  for (int column = 3; column < 7; column++) {
    vec4 wound = blob(n, column);
    if (wound.w <= 0.0) break;
    least = min(least, distance(local, wound.xyz) - wound.w);
  }
  return least;
}

float toSlime(int n, vec3 point, vec4 place) {
  float rough = distance(point, place.xyz) - 1.55 * place.w;
  if (rough > 0.6 * place.w) return rough;
  vec4 pose = blob(n, 2);
  vec3 local = intoSlime(point, place, pose);
  float narrowing = 1.0 + 0.13 * clamp(local.y, -1.0, 1.0);
  float body = length(local * vec3(narrowing, 1.04, narrowing)) - 1.0;
  body += 0.014 * sin(local.x * 5.0 + time * 3.1 + pose.w) * sin(local.y * 5.0 - time * 4.3 + local.z * 3.0);
  body = -smoothMin(-body, local.y + SEAT + 0.02, 0.3);
  body = -smoothMin(-body, toWounds(n, local), 0.1);
  float eyes = distance(vec3(abs(local.x), local.yz), EYE) - 0.25;
  return smoothMin(body, eyes, 0.06) * place.w * 0.85 * min(pose.x, inversesqrt(pose.x));
}

float field(vec3 point) {
  float least = 1e3, smallest = 1e3;
  for (int n = 0; n < int(vHigh.w); n++) {
    vec4 place = blob(n, 0);
    smallest = min(smallest, place.w);
    least = smoothMin(least, toSlime(n, point, place), 0.5 * smallest);
  }
  return least;
}
`;

const SLIME_SHADE = /* glsl */ `
float within(float distance, float radius) { return fadeOut(radius - 0.012, radius + 0.012, distance); }

vec3 shade(vec3 point, vec3 normal, vec3 way) {
  int nearest = 0;
  float least = 1e3, weights = 0.0;
  vec3 flavour = vec3(0.0);
  for (int n = 0; n < int(vHigh.w); n++) {
    vec4 place = blob(n, 0);
    float gap = distance(point, place.xyz) - place.w, weight = exp(-min(9.0 * gap / place.w, 60.0));
    flavour += weight * blob(n, 1).rgb;
    weights += weight;
    if (gap < least) nearest = n;
    least = min(least, gap);
  }
  flavour /= weights;
  vec4 place = blob(nearest, 0), pose = blob(nearest, 2);
  float anger = blob(nearest, 1).a;
  vec3 local = intoSlime(point, place, pose);
  // Looked up from its sunny side, or it would lie in its own shadow.
  vec3 sun = sunColor * vAmbient.a * sunlight(mix(point, place.xyz, 0.6) + sunDirection * place.w * 1.5, sunDirection);
  vec3 ambient = vAmbient.rgb + emberLight(point, normal);

  // Light scatters right through: it is brightest where it is thin, and low on the side away from the sun.
  float edge = 1.0 - min(abs(dot(normal, way)), 1.0), facing = dot(normal, sunDirection);
  vec3 inward = normalize(way - 0.35 * normal);
  float through = pow(max(-facing * 0.5 + 0.5 - 0.25 * local.y, 0.0), 3.0);
  vec3 body = flavour * (0.55 + 0.75 * edge) * (ambient * (0.85 + 0.3 * normal.y) + sun * (0.42 + 0.3 * facing));
  body += pow(flavour, vec3(0.7)) * sun * 0.2 * through;
  for (int layer = 1; layer < 4; layer++) {
    vec3 cell = intoSlime(point + inward * place.w * 0.24 * float(layer), place, pose) * 3.0 + pose.w;
    cell.y -= time * 0.25;
    vec4 scatter = noiseAt(floor(cell));
    float bubble = distance(fract(cell), 0.3 + 0.4 * scatter.xyz) / (0.1 + 0.16 * scatter.x);
    body *= 1.0 + step(0.5, scatter.w) * fadeOut(0.85, 1.0, bubble) * (0.25 + 0.75 * bubble) * 0.9 / float(layer);
  }
  float raw = fadeOut(0.02, 0.1, toWounds(nearest, local));
  body = mix(body, (flavour * flavour * 0.08 + vec3(0.42, 0.015, 0.07)) * (ambient + sun * 0.25), raw * 0.97);
  body *= 0.55 + 0.45 * smoothstep(-SEAT - 0.05, -SEAT + 0.3, local.y);

  // The face. Its pupils follow the viewer.
  float side = local.x < 0.0 ? -1.0 : 1.0;
  vec3 middle = EYE * vec3(side, 1.0, 1.0), fromEye = local - middle;
  vec3 toViewer = normalize(intoSlime(cameraPosition, place, pose) - middle);
  vec3 gaze = normalize(vec3(0.0, 0.05, -1.0) + 0.9 * toViewer * fadeOut(0.1, 0.6, toViewer.z));
  float blink = clamp(abs(mod(time + pose.w, 4.3) - 0.12) * 9.0, 0.0, 1.0);
  float lid = mix(-0.2, mix(0.3, 0.08 + 0.55 * fromEye.x * side, anger), blink);
  float eye = within(length(fromEye), 0.268) * within(fromEye.y, lid);
  float off = distance(normalize(fromEye), gaze);
  float sparkle = within(distance(normalize(fromEye), normalize(gaze + vec3(0.2, 0.24, 0.0))) * 0.25, 0.035);
  vec3 white = (ambient * 1.25 + sun * (0.45 + 0.25 * facing)) * 0.95;
  vec3 iris = mix(vec3(0.008, 0.01, 0.02), white * 1.5, sparkle);
  body = mix(body, mix(white, iris, within(off * 0.25, 0.125)), eye);
  vec2 mouth = local.xy - mix(vec2(0.0, 0.1), vec2(0.0, -0.42), anger);
  float lips = within(abs(length(mouth) - 0.27), 0.028) * within(abs(mouth.x), 0.17) * step(mouth.y * (1.0 - 2.0 * anger), 0.0);
  body *= 1.0 - 0.93 * lips * step(local.z, -0.5) * (1.0 - raw);

  float sheen = smoothstep(0.955, 0.985, dot(mat3(viewMatrix) * normal, normalize(vec3(-0.45, 0.66, 0.6))));
  return body + wetShine(normal, way, sun) + sheen * (0.12 + 0.9 * vAmbient.rgb) * (1.0 - eye);
}
`;

export const SLIME_FRAGMENT = clusterFragment(SLIME_FIELD, SLIME_SHADE);

/** A drip's row: middle and thickness; axis and spread; colour and heat; half its length along the axis. */
const DRIP_FIELD = /* glsl */ `
float toDrip(int n, vec3 point) {
  vec4 place = blob(n, 0), axis = blob(n, 1);
  vec3 offset = point - place.xyz;
  float along = dot(offset, axis.xyz), radial = length(offset - along * axis.xyz);
  if (axis.w > 0.0) {
    vec2 shore = offset.xz / (0.15 + axis.w) * 3.0 + blob(n, 3).y;
    radial += 0.07 * axis.w * (sin(shore.x + sin(shore.y)) + sin(shore.y * 1.3 + 1.7));
  }
  vec2 beyond = max(vec2(radial - axis.w, abs(along) - blob(n, 3).x), 0.0);
  return length(beyond * vec2(axis.w > 0.0 ? 0.6 : 1.0, 1.0)) - place.w;
}

float field(vec3 point) {
  float least = 1e3;
  for (int n = 0; n < int(vHigh.w); n++) least = smoothMin(least, toDrip(n, point), 0.11);
  return least;
}
`;

const DRIP_SHADE = /* glsl */ `
vec3 molten(vec3 point, vec3 normal, vec3 way, float fromShore, float isPuddle) {
  vec3 place = point + worldShift;
  vec3 swirl = noiseAt(place * 0.5 + vec3(0.0, time * 0.06, 0.0)).xyz;
  place += swirl * 1.6;
  float plates = noiseAt(place * 1.5 + vec3(time * 0.04, 0.0, 0.0)).r * 0.7 + noiseAt(place * 4.0).g * 0.22 + noiseAt(place * 11.0).b * 0.08;
  float vein = abs(plates - 0.5) * (2.6 + 4.5 * swirl.y * swirl.y) + 0.35 * fadeOut(0.0, 0.3, fromShore) * isPuddle;
  float heat = clamp(1.0 - vein * mix(0.35, 1.0, isPuddle), 0.0, 1.0) * (0.9 + 0.1 * sin(time * 1.7 + swirl.x * 9.0));
  heat *= 1.0 - 0.45 * pow(1.0 - abs(dot(normal, way)), 2.0) * (1.0 - isPuddle);
  vec3 crust = vec3(0.03, 0.018, 0.016) * (vAmbient.rgb + sunColor * vAmbient.a * 0.4) * (0.4 + plates) + vec3(0.03, 0.002, 0.0);
  return crust + vec3(3.4 * pow(heat, 1.4), 1.25 * pow(heat, 3.6), 0.16 * pow(heat, 8.0));
}

vec3 shade(vec3 point, vec3 normal, vec3 way) {
  int nearest = 0;
  float least = 1e3;
  for (int n = 0; n < int(vHigh.w); n++) {
    float gap = toDrip(n, point);
    if (gap < least) nearest = n;
    least = min(least, gap);
  }
  vec4 place = blob(nearest, 0), axis = blob(nearest, 1), color = blob(nearest, 2);
  float radial = distance(point, place.xyz), isPuddle = smoothstep(0.03, 0.3, axis.w);
  if (color.a > 0.0) return molten(point, normal, way, axis.w - radial, isPuddle);
  vec3 outward = (point - place.xyz) / max(radial, 1e-4);
  normal = normalize(normal + isPuddle * outward * 0.07 * sin(radial * 24.0 - time * 6.0) * exp(-1.2 * radial));
  vec3 sun = sunColor * vAmbient.a * sunlight(point + sunDirection * 3.0 * place.w, sunDirection);
  float edge = 1.0 - min(abs(dot(normal, way)), 1.0);
  float shallow = mix(edge, smoothstep(-0.3, 0.05, radial - axis.w), isPuddle);
  vec3 body = pow(color.rgb, vec3(1.25 - 0.45 * shallow)) * (vAmbient.rgb + emberLight(point, normal) + sun * (0.3 + 0.15 * dot(normal, sunDirection)));
  return body * 0.85 + wetShine(normal, way, sun);
}
`;

export const DRIP_FRAGMENT = clusterFragment(DRIP_FIELD, DRIP_SHADE);
