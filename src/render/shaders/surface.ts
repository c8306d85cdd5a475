import { CAMERA, ENVIRONMENT, SHADOW } from './common.ts';
import { BAKED_LIGHT, MAPPING, MATERIAL } from './material.ts';
import { TILES } from './tiles.ts';
import { WAVES } from './waves.ts';

const VARYINGS = /* glsl */ `
VARYING vec3 vPoint, vNormal, vColor;
VARYING vec2 vUv;
#ifdef BAKED
// A multisampled edge would otherwise read past its tile of the atlas.
centroid VARYING vec2 vLightmapUv;
#endif
#ifdef BUMPED
flat VARYING float vLightmapStep;
#endif
#ifdef SECOND
VARYING float vBlend;
#endif
#ifdef NEAREST_CUBE
flat VARYING vec2 vCube;
#endif
#ifdef WATER
VARYING vec3 vLayerPoint;
VARYING vec2 vSounding; // metres of water below, openness to the sky
#endif
#if defined(INSTANCED) && defined(LIT) && defined(NORMAL_MAP)
VARYING vec3 vAmbientSlope; // how the light grows, as a share of itself, when the normal leans along each axis
#endif
#ifdef INSTANCED
VARYING vec3 vAmbient;
VARYING vec3 vState; // share of the sun, highlight, flash
#endif
`;

export const FROM_SURFACE_VERTEX = VARYINGS.replaceAll('VARYING', 'in');

/** GLSL of our own, pasted into the vertex shader. */
export interface VertexCode {
  declarations: string;
  /** May change `localPosition` and `localNormal`. */
  deform?: string;
  /** May change `vAmbient` and `vState`. */
  light?: string;
}

export const surfaceVertex = (
  { declarations, deform = '', light = '' }: VertexCode = { declarations: '' },
) => /* glsl */ `
${CAMERA}
${VARYINGS.replaceAll('VARYING', 'out')}
uniform mat4 modelMatrix;
in vec3 position, normal;
in vec2 uv;
// A GPU has room for only sixteen of these.
#ifdef VERTEX_COLORS
in vec3 color;
#endif
#ifdef BAKED
in vec2 lightmapUv;
#endif
#ifdef BUMPED
in float lightmapStep;
#endif
#ifdef SECOND
in float blend;
#endif
#ifdef NEAREST_CUBE
uniform highp sampler3D cubeGrid;
uniform vec3 cubeGridCorner, cubeGridSize, renderOrigin;
#endif
#ifdef INSTANCED
uniform bool onlySunlitCast;
in vec3 place, stretch, tint, state;
#ifndef BAKED
in vec3 lightPlusX, lightMinusX, lightPlusY, lightMinusY, lightPlusZ, lightMinusZ;
#endif
in vec4 turn;

vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }
#endif
#if defined(WATER) && !defined(INSTANCED)
in float swell;
in vec2 sounding;
uniform float shortestWave;
${WAVES}
#endif
${declarations}

void main() {
  vec3 localPosition = position, localNormal = normal;
  ${deform}
  vUv = uv;
  vColor = vec3(1.0);
#ifdef VERTEX_COLORS
  vColor = color;
#endif
#ifdef BAKED
  vLightmapUv = lightmapUv;
#endif
#ifdef BUMPED
  vLightmapStep = lightmapStep;
#endif
#ifdef SECOND
  vBlend = blend;
#endif
#ifdef WATER
  vLayerPoint = position;
  vSounding = vec2(2.0, 1.0);
#endif
#ifdef INSTANCED
  vPoint = place + turned(localPosition * stretch);
  vNormal = normalize(turned(localNormal / stretch));
  vColor *= tint;
  vState = state;
#ifndef BAKED
  vec3 share = vNormal * vNormal;
  vAmbient = share.x * (vNormal.x > 0.0 ? lightPlusX : lightMinusX) +
    share.y * (vNormal.y > 0.0 ? lightPlusY : lightMinusY) +
    share.z * (vNormal.z > 0.0 ? lightPlusZ : lightMinusZ);
#endif
#if defined(LIT) && defined(NORMAL_MAP)
  vec3 plus = vec3(lightPlusX.g, lightPlusY.g, lightPlusZ.g), minus = vec3(lightMinusX.g, lightMinusY.g, lightMinusZ.g);
  vAmbientSlope = 3.0 * (plus - minus) / max(dot(plus + minus, vec3(1.0)), 1e-4);
#endif
  ${light}
#else
  vPoint = localPosition + modelMatrix[3].xyz;
  vNormal = localNormal;
#endif
#ifdef NEAREST_CUBE
#ifdef INSTANCED
  vec3 site = place;
#else
  vec3 site = vPoint;
#endif
  vCube = round(255.0 * textureLod(cubeGrid, (site + renderOrigin - cubeGridCorner) / cubeGridSize, 0.0).rg);
#endif
#if defined(WATER) && !defined(INSTANCED)
#ifdef MAP_WATER
  vSounding = sounding;
#endif
  // Right by the eye the water stays at the level where the underwater tint begins.
  float range = distance(vPoint, cameraPosition);
  vPoint += waveOffset(position.xz, range, shortestWave) * swell * smoothstep(0.3, 1.5, range);
#endif
  gl_Position = projectionMatrix * (viewMatrix * vec4(vPoint, 1.0));
#if defined(CASTER) && defined(INSTANCED)
  // Where walls and roofs are in no shadow map, what stands in their shade must cast nothing.
  if (onlySunlitCast && vState.x <= 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
}
`;

const LIGHTING = /* glsl */ `
uniform float roughness, metalness, relief, mottle;
uniform bool pbr, tileVariation;
uniform sampler2D occlusionMap;
uniform vec2 occlusionScale; // 1 / the picture's size, or 0 without screen-space occlusion
uniform vec3 blobPlace;
uniform vec3 blobLook; // radius, darkness, metres below at which it is gone

float screenOpenness() {
#if defined(TRANSLUCENT) || defined(ADDITIVE)
  return 1.0;
#endif
  return occlusionScale.x > 0.0 ? textureLod(occlusionMap, gl_FragCoord.xy * occlusionScale, 0.0).r : 1.0;
}

/** The viewer's own contact shadow. It falls straight down onto whatever is there, and so stops at a ledge. */
float underBlob() {
  vec3 offset = vPoint - blobPlace;
  if (blobLook.y == 0.0 || offset.y > 0.04) return 1.0;
  float way = min(-offset.y / blobLook.z, 1.0);
  float inside = 1.0 - smoothstep(0.6, 1.0, length(offset.xz) / (blobLook.x * (1.0 - 0.5 * way)));
  return 1.0 - blobLook.y * inside * (1.0 - way * way) * smoothstep(0.2, 0.6, vNormal.y);
}

#ifdef RELIEF
vec3 bentNormal(vec3 normal, vec2 uv) {
  vec2 texel = 1.0 / vec2(textureSize(map, 0));
  vec2 uvAcross = dFdx(vUv), uvUp = dFdy(vUv);
  vec3 across = cross(dFdy(vPoint), normal), up = cross(normal, dFdx(vPoint));
  float level = log2(max(max(length(uvAcross / texel), length(uvUp / texel)), 1.0));
  // From further off the slope between two texels is too small to see.
  if (level > 3.0) return normal;
  vec2 ahead = vec2(textureLod(map, uv + vec2(texel.x, 0.0), level).a, textureLod(map, uv + vec2(0.0, texel.y), level).a);
  vec2 slope = (ahead - textureLod(map, uv, level).a) * min(3.0 - level, 1.0);
  vec3 alongU = across * uvAcross.x + up * uvUp.x, alongV = across * uvAcross.y + up * uvUp.y;
  float scale = inversesqrt(max(max(dot(alongU, alongU), dot(alongV, alongV)), 1e-36));
  return normalize(normal - (alongU * slope.x + alongV * slope.y) * (scale * relief * 1.6));
}
#endif

/**
 * A map's sun is often 2 or 3, and nothing maps its tones, so a pale model would burn out to white. This eases what is
 * brighter than the model's own colour towards white's level instead, and keeps its hue. Light up to 1 is left exact.
 */
vec3 withShoulder(vec3 light, vec3 albedo) {
  float knee = max(brightest(albedo), 0.5), over = brightest(light) - knee, room = 1.0 - knee;
  if (filmic || over <= 0.0 || room <= 0.0) return light;
  return light * (knee + over * room / (over + room)) / (knee + over);
}

#ifdef LIT
vec3 lightSurface(vec3 albedo, vec2 uv, vec3 facing, vec3 normal) {
#ifdef RELIEF
  if (pbr) normal = bentNormal(facing, uv);
#endif
#ifdef MOTTLE
  float drift = texture(noiseMap, vUv * 0.043).a * 2.0 - 1.0;
  if (tileVariation) albedo *= 1.0 + mottle * drift * vec3(1.6, 1.3, 1.0);
#endif
  float sun = max(dot(normal, sunDirection), 0.0) * smoothstep(0.0, 0.05, dot(facing, sunDirection));
  if (sun > 0.0) sun *= sunlight(vPoint, facing);
#ifdef INSTANCED
  sun *= vState.x;
  vec3 ambient = vAmbient;
#ifdef NORMAL_MAP
  ambient *= max(1.0 + dot(normal - facing, vAmbientSlope), 0.2);
#endif
#else
  vec3 ambient = mix(ambientBelow, ambientAbove, normal.y * 0.5 + 0.5);
#endif
  float open = screenOpenness();
  ambient *= open;
  sun *= 0.5 + 0.5 * open;
  vec3 light = albedo * (ambient + sunColor * sun);
#ifdef GLOSSY
  if (!pbr) return light;
  vec3 toEye = normalize(cameraPosition - vPoint);
  float gloss = 1.0 - roughness;
  float grazing = pow(1.0 - clamp(dot(normal, toEye), 0.0, 0.999), 5.0);
  vec3 reflectance = mix(vec3(0.04), albedo, metalness);
  float sharpness = 2.0 / max(pow(roughness, 4.0), 0.002);
  float peak = pow(max(dot(normal, normalize(toEye + sunDirection)), 1e-4), sharpness) * (sharpness + 2.0) / 8.0;
  vec3 surroundings = ambient * mix(0.6, 1.7, smoothstep(-0.1 - roughness, 0.1 + roughness, reflect(-toEye, normal).y));
  light *= 1.0 - metalness * gloss;
  light += gloss * (reflectance * peak * sun * sunColor + (reflectance + grazing * gloss * 0.6) * surroundings);
#endif
  return light;
}
#endif
`;

export const SURFACE_FRAGMENT = /* glsl */ `
${ENVIRONMENT}
${SHADOW}
${FROM_SURFACE_VERTEX}
uniform vec3 baseColor, glowColor;
uniform float opacity, cutoff;
uniform sampler2D map;
${MATERIAL}
${BAKED_LIGHT}
${LIGHTING}
#ifdef TILES
${TILES}
#endif

#ifdef MISSING
float gridLines(vec2 cells, float halfWidth) {
  vec2 blur = fwidth(cells);
  vec2 inside = clamp((halfWidth - abs(fract(cells + 0.5) - 0.5)) / max(blur, 1e-6) + 0.5, 0.0, 1.0);
  // A line thinner than a pixel fades instead of flickering.
  inside *= min(vec2(1.0), 2.0 * halfWidth / max(blur, 1e-6)) * (1.0 - smoothstep(0.15, 0.5, blur));
  return max(inside.x, inside.y);
}
#endif

void main() {
  if (oneMaterial) {
    pixel = plainGrey(vNormal);
    return;
  }
  vec4 texel = vec4(1.0);
  vec2 uv = vUv;
#if defined(TILES)
  vec3 shade = tileVariation ? varyTile(uv) : vec3(1.0);
  texel = textureGrad(map, uv, dFdx(vUv), dFdy(vUv)) * vec4(shade, 1.0);
#elif defined(MAP)
  texel = texture(map, mapped(mainMapping, uv));
#endif
#ifdef SECOND
  texel = mix(texel, texture(secondMap, mapped(secondMapping, uv)), secondShare());
#endif
#ifdef DETAIL
  texel = withDetail(texel);
#endif
  vec3 facing = normalize(gl_FrontFacing ? vNormal : -vNormal), normal = facing;
  vec4 bump = vec4(1.0);
#ifdef NORMAL_MAP
  bump = normalTexel();
  normal = leaning(facing, leanOf(bump.rgb));
#endif
  vec3 paint = baseColor * vColor;
#ifdef TINTS_BY_ALPHA
  paint = mix(vec3(1.0), paint, texel.a);
#endif
  vec3 albedo = paint * texel.rgb, light = albedo;
#ifdef MISSING
  float lines = max(gridLines(vUv, 0.006), 0.45 * gridLines(vUv * 4.0, 0.012));
  light *= 1.0 - 0.3 * lines;
#endif
#if defined(LIT)
  light = lightSurface(light, uv, facing, normal) * underBlob();
#ifdef INSTANCED
  light = withShoulder(light, albedo);
#endif
#elif defined(BAKED)
  light *= bakedLight(facing, bump.rgb) * screenOpenness() * underBlob();
#endif
#if defined(GLOW_MAP)
  light = mix(light, albedo * glowTint, texture(glowMap, mapped(mainMapping, uv)).rgb);
#elif defined(GLOW)
  light = mix(light, albedo * glowTint, texel.a);
  texel.a = 1.0;
#endif
#ifdef DETAIL_GLOW
  light += detailTexel().rgb * detailStrength;
#endif
#ifdef REFLECTION
  light += reflection(normal, texel.a, bump.a);
#endif
#ifdef INSTANCED
  float rim = 1.0 - abs(dot(normalize(vNormal), normalize(cameraPosition - vPoint)));
  float glow = vState.y * (0.012 + 0.8 * rim * rim * rim * rim) + vState.z * 0.8;
  light = mix(light, glowColor * glowColor * (1.3 + vState.z), min(glow, 1.0));
#endif
  float alpha = texel.a * opacity;
#if defined(TRANSLUCENT)
  pixel = vec4(seenAt(light, vPoint), 1.0) * alpha;
#elif defined(ADDITIVE)
  pixel = vec4(toDisplay(light * (1.0 - fogShare(distance(vPoint, cameraPosition)))) * alpha, 0.0);
#elif defined(MODULATE)
  // The blend doubles the product, so a half leaves the picture as it is.
  vec3 factor = encodeSrgb(albedo);
#ifndef DOUBLED
  factor *= 0.5;
#endif
  pixel = vec4(mix(vec3(0.5), factor, alpha * (1.0 - fogShare(distance(vPoint, cameraPosition)))), 1.0);
#else
#ifdef CUTOUT
  if (alpha < cutoff) discard;
#endif
  pixel = vec4(seenAt(light, vPoint), 1.0);
#endif
}
`;

export const CASTER_FRAGMENT = /* glsl */ `
${CAMERA}
${MAPPING}
in vec2 vUv;
uniform sampler2D map;
uniform mat3 mainMapping;
uniform float cutoff;
out vec4 pixel;

void main() {
#ifdef CUTOUT
  if (texture(map, mapped(mainMapping, vUv)).a < cutoff) discard;
#endif
  pixel = vec4(1.0);
}
`;
