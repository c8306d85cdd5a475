import { CAMERA, ENVIRONMENT, SHADOW } from '../../../render/shaders/common.ts';
import { CLAY_SURFACE, FIELD_LIGHT, FIELD_NOISE, MARCH, SNOWFALL } from '../../../render/shaders/fields.ts';
import { SNOW_SECONDS } from '../../../sim/goo/measures.ts';

const SURFACE = /* glsl */ `
${SHADOW}
${FIELD_NOISE}
${FIELD_LIGHT}
${SNOWFALL}
${CLAY_SURFACE}
uniform float gloss;

/** \`own\` is a map's light and its share of the sun, or has a negative share for the sky's. */
vec3 ambientOn(vec3 normal, vec4 own) {
  if (own.a < 0.0) return mix(ambientBelow, ambientAbove, normal.y * 0.5 + 0.5);
  return own.rgb * dayTint * (0.9 + 0.25 * normal.y);
}
`;

export const TRACED_VERTEX = /* glsl */ `
${CAMERA}
uniform vec3 low, high;
in vec3 position;
out vec3 vPoint;

void main() {
  vPoint = mix(low, high, position);
  gl_Position = projectionMatrix * (viewMatrix * vec4(vPoint, 1.0));
}
`;

/** `shape` is from `shapeGlsl`. */
export const tracedFragment = (shape: string) => /* glsl */ `
${ENVIRONMENT}
${MARCH}
${shape}
uniform vec3 low, high, shapeOrigin;
uniform float slope, shapeSize;
uniform int mostSteps;
in vec3 vPoint;

float raw(vec3 point) { return shapeDistance(point - shapeOrigin); }

#ifndef CASTER
${SURFACE}
uniform vec4 ownLight;

/** The shape's own shadow is marched, and softens with distance. The shadow map is read beyond it, for all else. */
float sunOn(vec3 point, vec3 normal, float steepness) {
  float lit = 1.0, beyond = 0.0, travelled = 0.012 * shapeSize;
  point += normal * (0.002 * shapeSize + toleranceAt(distance(point, cameraPosition)));
  vec3 exits = (mix(low, high, step(0.0, sunDirection)) - point) / mix(sunDirection, vec3(1e-6), equal(sunDirection, vec3(0.0)));
  float leave = min(min(exits.x, exits.y), exits.z);
#ifdef SHADOWS
  if (!shadows) return 1.0;
#endif
  for (int n = 0; n < mostSteps / 3 && travelled < leave && lit > 0.0; n++) {
    float gap = raw(point + sunDirection * travelled) / steepness;
    lit = min(lit, 9.0 * gap / travelled);
    if (gap < 0.12 + 0.1 * travelled) beyond = travelled;
    travelled += clamp(gap * steepness / slope, 0.008 * shapeSize, 0.15 * shapeSize);
  }
  return lit > 0.0 ? smoothstep(0.0, 1.0, lit) * sunlight(point + sunDirection * beyond, normal) : 0.0;
}

float opennessOf(vec3 point, vec3 normal, float steepness) {
  float hidden = 0.0, reach = min(0.02 * shapeSize, 0.2);
  for (int n = min(mostSteps, 0); n < 4; n++, reach *= 2.0)
    hidden += 0.3 * clamp(1.0 - raw(point + normal * reach) / (steepness * reach), 0.0, 1.0);
  return max(1.0 - hidden, 0.15);
}
#endif

void main() {
  Ray ray = rayThrough(vPoint, low, high);
  float travelled = ray.enter, gap = 0.0;
  int steps = 0;
  for (; steps < mostSteps && travelled <= ray.leave; steps++) {
    gap = raw(ray.from + ray.way * travelled);
    if (gap < toleranceAt(travelled)) break;
    travelled += gap / slope;
  }
  // A ray that has run out of steps is creeping along the surface. Leaving it out would cut holes in floors.
  bool misses = travelled > ray.leave || gap > 30.0 * toleranceAt(travelled);
  vec3 point = ray.from + ray.way * travelled;
#ifdef CASTER
  if (misses) discard;
  gl_FragDepth = depthOf(point + ray.way * (isParallelView() ? 0.06 : 0.0));
  pixel = vec4(1.0);
#else
  if (showSteps) {
    gl_FragDepth = depthOf(misses ? ray.from + ray.way * ray.leave : point);
    pixel = stepColor(steps, mostSteps);
    return;
  }
  if (misses) discard;
  gl_FragDepth = depthOf(point);
  float nudge = 0.5 * toleranceAt(travelled) + 2e-5 * shapeSize;
  vec3 gradient = vec3(0.0, 1e-12, 0.0);
  for (int n = min(steps, 0); n < 4; n++) gradient += corner(n) * raw(point + corner(n) * nudge);
  vec3 normal = normalize(gradient);
  if (oneMaterial) {
    pixel = plainGrey(-normal);
    return;
  }
  // How fast the field grows here. Its bound would darken all that is merely warped.
  float steepness = clamp(length(gradient) / (4.0 * nudge), 0.05, slope);
  float sun = dot(normal, sunDirection) > 0.0 ? sunOn(point, normal, steepness) * abs(ownLight.a) : 0.0;
  float open = opennessOf(point, normal, steepness);
  vec3 albedo = shapeColor(point - shapeOrigin);
  float snow = snowOver(albedo, point, normal, open);
  vec3 light = lightField(albedo, point, normal, ambientOn(normal, ownLight), sun, open, gloss * (1.0 - 0.7 * snow));
  pixel = vec4(seenAt(withBrush(light, point), point), 1.0);
#endif
}
`;

export const MESHED_VERTEX = /* glsl */ `
${CAMERA}
uniform mat4 modelMatrix;
in vec3 position, normal;
in vec3 color;
in vec4 wear; // openness, share of the sky straight above, share that is bare clay, the second of its last stroke
in vec4 ownLight;
out vec3 vPoint, vNormal, vColor;
out vec4 vWear, vOwnLight;

void main() {
  vPoint = position + modelMatrix[3].xyz;
  vNormal = normal;
  vColor = color;
  vWear = wear;
  vOwnLight = ownLight;
  gl_Position = projectionMatrix * (viewMatrix * vec4(vPoint, 1.0));
}
`;

export const MESHED_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
#ifdef CASTER
void main() { pixel = vec4(1.0); }
#else
${SURFACE}
uniform vec3 insideColor;
uniform float clock, grain;
uniform sampler2D occlusionMap;
uniform vec2 occlusionScale;
in vec3 vPoint, vNormal, vColor;
in vec4 vWear, vOwnLight;

void main() {
  if (oneMaterial) {
    pixel = plainGrey(vNormal);
    return;
  }
  vec3 facing = normalize(vNormal), place = vPoint + worldShift;
  vec4 broad = noiseAt(place * 0.35), thumbs = noiseAt(place * 2.5), fine = noiseAt(place * 14.0);
  float near = fadeOut(4.0, 25.0, distance(vPoint, cameraPosition));
  // Cut clay shows the layers that it was laid down in.
  float bare = smoothstep(0.35, 0.65, vWear.z + 0.3 * (thumbs.a - 0.5));
  vec4 strata = noiseAt(vec3(0.5, place.y * 3.0 + broad.g * 2.0, 0.5));
  vec3 clay = insideColor * mix(vec3(0.72, 0.62, 0.6), vec3(1.2, 1.45, 1.5), strata.r * strata.r);
  float rough = max(grain, bare);
  vec3 albedo = mix(vColor, clay, bare) * (1.0 + rough * (vec3(0.36, 0.26, 0.1) * (broad.r - 0.5) + 0.1 * (thumbs.r - 0.5)));
  float snow = snowOver(albedo, vPoint, facing, min(vWear.y, (clock - vWear.w) / ${SNOW_SECONDS}.0));
  vec3 dents = (thumbs.xyz - 0.5) * (0.12 + (0.14 + 0.25 * bare) * near) + (fine.xyz - 0.5) * 0.14 * near;
  vec3 normal = normalize(facing + dents * rough * (1.0 - 0.5 * snow));
  float open = vWear.x * (0.6 + 0.4 * max(vWear.y, 0.7 - 0.7 * abs(facing.y)));
  if (occlusionScale.x > 0.0) open *= textureLod(occlusionMap, gl_FragCoord.xy * occlusionScale, 0.0).r;
  float sun = smoothstep(0.0, 0.1, dot(facing, sunDirection)) * abs(vOwnLight.a);
  if (sun > 0.0) sun *= sunlight(vPoint, facing * 1.5);
  vec3 light = lightField(albedo, vPoint, normal, ambientOn(normal, vOwnLight), sun, open, mix(gloss, 0.3, max(bare, snow)));
  pixel = vec4(seenAt(withBrush(light, vPoint), vPoint), 1.0);
}
#endif
`;
